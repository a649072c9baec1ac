import pytest

TALIA = """\
Nr,Rodzaj,Karta,Sztuk,Działanie
1,Las,Stary Dąb,3,Dobierz dwie karty z talii.
2,Las,Dzika Róża,2,Odrzuć jedną kartę z ręki.
3,Rzeka,Szary Żuraw,1,Przesuń pionek o trzy pola.
4,Rzeka,Mała Wydra,2,Zamień się kartą z sąsiadem.
5,,,,
"""


@pytest.fixture
def talia(project):
    """A lone table whose headings pnpgen does not know, with a last row that is no card."""
    project.write("talia.csv", TALIA)
    return project.folder / "talia.csv"
