"""What the elements that hold other elements share."""

from pnpgen.compose.findings import Findings
from pnpgen.compose.layout.nodes import ElementNode, Resolver
from pnpgen.compose.scope.names import Scope
from pnpgen.compose.text.prepared import TextStyle


class ContainerNode(ElementNode):
    """Resolves and describes the elements inside it. A subclass measures and draws them."""

    __slots__ = ()

    def resolve(self, resolver: Resolver, scope: Scope) -> Findings:
        self.children, findings = resolver.resolve_all(self.element.children, scope, self.style)
        return findings

    def describe(self) -> str:
        return "".join([child.fingerprint for child in self.children])

    @staticmethod
    def style_used(style: TextStyle) -> TextStyle:
        """Use none of the style, since a container only hands it on."""
        return TextStyle()
