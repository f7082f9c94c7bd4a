import pytest

from signsym.base import InputError
from signsym.lattice import Context, read_context, write_context
from signsym.lattice.files import read_cells

ANIMALS = Context([[1, 1, 0], [0, 1, 1]], ["duck", "sea lion"], ["flies", "swims", "bärks"])
PLAIN = "name,flies,swims,bärks\nduck,X,X,\nsea lion,,X,X\n"


def saved(tmp_path, text, name="a.csv", encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return tmp_path / name


@pytest.mark.parametrize("suffix", [".cxt", ".csv"])
def test_files_round_trip(tmp_path, suffix):
    context = Context([[1, 0], [1, 1], [0, 0]], ["=1+1", "a, b; c", "Note: 2"], ["'x", "é"])
    write_context(context, tmp_path / f"c{suffix}")
    assert read_context(tmp_path / f"c{suffix}") == context
    assert suffix == ".cxt" or "\n'=1+1," in (tmp_path / "c.csv").read_text()


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffB\r\n\r\n2\r\n3\r\n\r\nduck\r\nsea lion\r\nflies\r\nswims\r\nbärks\r\n"
        "xx.\r\n\r\n.XX \r\n",
        "My animals\nb\n2024\n2\n3\nduck\nsea lion\nflies\nswims\nbärks\nXX.\n.XX",
    ],
)
def test_cxt_files_as_people_save_them(tmp_path, text):
    assert read_context(saved(tmp_path, text, "a.CXT")) == ANIMALS


TABLES = {
    "title": "\ufeffAnimals, 2024;;;\r\n;;;\r\nname;flies;swims;bärks\r\nduck;x;X;\r\n\r\n"
    "sea lion;;TRUE;1\r\n",
    "title with commas": "Animals, their habits, 2024\n" + PLAIN,
    "short rows": "Animals\n\tflies\tswims\tbärks\nduck\tyes\tyes\nsea lion\t0\t1\t1\n",
    "German": "sep=;\nname;flies;swims;bärks\nduck;WAHR;WAHR;FALSCH\nsea lion;FALSCH;WAHR;WAHR\n",
    "named separator": "sep=:\n" + PLAIN.replace(",", ":"),
    "R": '"flies","swims","bärks"\n"duck",1,1,0\n"sea lion",0,1,1\n',
    "R, spaces": '"flies" "swims" "bärks"\n"duck" TRUE TRUE FALSE\n"sea lion" FALSE TRUE TRUE\n',
    "R with blanks": "flies,swims,bärks\nduck,X,X,\nsea lion,,X,X\n",
    "trailing separators": "name,flies,swims,bärks\nduck,1,1,0,\nsea lion,0,1,1,\n",
    "floats": "name,flies,swims,bärks\nduck,1.00,1e+00,0.00\nsea lion,0,1,1\n",
    "note set off": PLAIN + "\nCounted on the pond in May,,,\nand checked in June,,,\n",
    "note by its start": PLAIN + "Source: field notes, 2024\n",
    "fenced": f"```csv\n{PLAIN}```\n",
    "double-spaced": PLAIN.replace("\n", "\r\r\n"),
    "header again": PLAIN.replace("sea", "name,flies,swims,bärks\nsea"),
}


@pytest.mark.parametrize("form", TABLES)
def test_tables_as_people_save_them(tmp_path, form):
    assert read_context(saved(tmp_path, TABLES[form])) == ANIMALS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_excels_encodings(tmp_path, encoding):
    assert read_context(saved(tmp_path, PLAIN, encoding=encoding)) == ANIMALS


@pytest.mark.parametrize("last", ["stone,,,", "source", "key,,,"])
def test_a_last_object_without_attributes_is_no_note(tmp_path, last):
    context = read_context(saved(tmp_path, PLAIN + last))
    assert context.objects == ("duck", "sea lion", last.strip(","))
    assert not context.table[2].any()


@pytest.mark.parametrize(
    ("text", "objects", "attributes"),
    [
        ('"flies"\n"duck",1\n"seal",0\n', "duck seal", "flies"),
        ("Animals\nname,flies\nduck,1\nseal,0\n", "duck seal", "flies"),
        ("name,p,q\na,1\nb,0,1\n", "a b", "p q"),
        ("name,x,y\na,x,\nb,,x\n", "a b", "x y"),
        (",0,1\n0,1,0\n1,0,1\n2,1,1\n", "0 1 2", "0 1"),
        ("Animals, by year\nname,2023,2024\na,1,0\nb,0,1\n", "a b", "2023 2024"),
    ],
)
def test_the_header_is_found(tmp_path, text, objects, attributes):
    context = read_context(saved(tmp_path, text))
    assert (" ".join(context.objects), " ".join(context.attributes)) == (objects, attributes)


def test_a_very_long_header(tmp_path):
    names = [f"attribute {i}" for i in range(12_000)]
    context = read_context(saved(tmp_path, f",{','.join(names)}\na{',1' * 12_000}\n"))
    assert list(context.attributes) == names
    assert context.table.sum() == 12_000


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.cxt", "B\n\n1\n2\n\na\np\nq\nX?\n", "line 9"),
        ("a.cxt", "B\n\n999999999\n999999999\n\na\n", "lines of names"),
        ("a.cxt", "hello", "starts with B"),
        ("a.csv", "", "no header"),
        ("a.csv", ",p,q\na,1,maybe\n", "line 2: 'maybe'.*--scale"),
        ("a.csv", ",p,p\na,1,0\n", "a.csv: .*named twice"),
        ("a.csv", "a,1,0,1\nb,0,1,1\n", "add a header"),
        ("a.csv", "a,1,0\nb,0,1\n", "add a header"),
        ("a.csv", "p,q\n1,0\n0,1\n", "objects' names"),
        ("a.csv", "name,p,q\n,-,-\na,1,0\n", "line 2: the row has no name"),
        ("a.csv", PLAIN + "\nfox,,,\n", "line 5: 'fox' may be a note or an object"),
        ("a.csv", PLAIN + "Counted on the pond in May\n", "line 4: .* may be a note"),
    ],
)
def test_bad_files_are_refused(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        read_context(saved(tmp_path, text, name))


@pytest.mark.parametrize(
    "text",
    [
        "Fruit\nname;colour;size\napple; red ;07\nplum;NA;\n\nSource: the market;;\n",
        '"colour","size"\n"apple","red",07\n"plum",NA,\n',
    ],
)
def test_cells_stay_as_typed(tmp_path, text):
    assert read_cells(saved(tmp_path, text)).to_dict("index") == {
        "apple": {"colour": "red", "size": "07"},
        "plum": {"colour": "NA", "size": ""},
    }


def test_a_column_without_a_name_does_not_make_an_object_the_header(tmp_path):
    with pytest.raises(InputError, match="no header"):
        read_cells(saved(tmp_path, "name,colour,,size\napple,red,sweet,7\nplum,red,sour,3\n"))
