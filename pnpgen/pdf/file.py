"""A reportlab document that is written straight to a file, so that large objects need not stay in memory."""

from typing import Any, BinaryIO

from reportlab.pdfbase import pdfdoc

from pnpgen.pdf.objects import dictionary


class StreamedDocument(pdfdoc.PDFDocument):  # type: ignore[misc]
    def __init__(self, file: BinaryIO) -> None:
        super().__init__(invariant=1, pdfVersion=(1, 7))
        self._file = file
        self._length = file.write(pdfdoc.PDFFile((1, 7)).format(self))

    def write_stream(self, content: bytes, entries: dict[str, Any], name: str | None = None) -> Any:
        """Write a stream now, and return the reference to it. reportlab would copy the content five times."""
        header = dictionary(**entries, Length=len(content))
        reference = self.Reference(header, name)
        number, _ = self.idToObjectNumberAndVersion[reference.name]
        opening = b"%d 0 obj\n%b\nstream\n" % (number, header.format(self))
        self._write(reference.name, opening, content, b"\nendstream\nendobj\n")
        return reference

    def finish(self) -> None:
        """Write the remaining objects, the cross-reference table and the trailer."""
        root = self.Reference(self.Catalog)
        info = self.Reference(self.info)
        names: list[str] = []
        while name := self.numberToId.get(len(names) + 1):  # writing one object may register others
            names.append(name)
            if name not in self.idToOffset:
                self._write(name, pdfdoc.PDFIndirectObject(name, self.idToObject[name]).format(self))
        table = pdfdoc.PDFCrossReferenceTable()
        table.addsection(0, names)
        trailer = pdfdoc.PDFTrailer(self._length, len(names) + 1, Root=root, Info=info, ID=self.ID())
        self._file.write(table.format(self) + trailer.format(self))

    def _write(self, name: str, *parts: bytes) -> None:
        self.idToOffset[name] = self._length
        self._length += sum(map(self._file.write, parts))
