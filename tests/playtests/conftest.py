from tests.changes.conftest import demo, printed

__all__ = ["demo", "printed"]
