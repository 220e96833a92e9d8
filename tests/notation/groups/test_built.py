"""Groups that are built from others, or from relations, matrices or a table."""

import pickle
import warnings

import pytest

from permcalc import Group, PermcalcError, ReadingWarning

KLEIN = "* e a b c\ne e a b c\na a e c b\nb b c e a\nc c b a e"
# S3, with p = (123), q = (132), u = (23), v = (13) and w = (12), from right to left.
TRIANGLE = "∘ | e p q u v w\n--+------------\ne | e p q u v w\np | p q e w u v\nq | q e p v w u\nu | u v w e p q\nv | v w u q e p\nw | w u v p q e"  # noqa: E501
ORDERS = {
    "<a, b | a^4 = b^2 = 1, bab = a^-1>": 8,
    r"$\langle r, s \mid r^{5} = s^2 = e,\ rs = sr^{-1} \rangle$": 10,
    "G = ⟨x, y : x⁴, x²y⁻², y⁻¹xyx⟩": 8,
    "<s1, s2, s3 | s1^2, s2^2, s3^2, (s1 s2)^3, (s2*s3)^3, [s1,s3]>": 24,
    "<a | a^1000>": 1000,
    "<r, s | r^500, s^2, (rs)^2>": 1000,
    "<a, b | a^2, b^3, (ab)^7, [a,b]^8>": 10752,
    "<a, b | a = b^2, b = a^2>": 3,
    "<a | a>": 1,
    "C7 : C3": 21,
    r"Z_3 \rtimes Z_4": 12,
    "C3 ⋉ C7": 21,
    "C5 ⋊_4 C4": 20,
    "V4 ⋊ C3": 12,
    "(Z2 x Z2 x Z2) ⋊ Z7": 56,
    "(C7 ⋊ C3) x Z2": 42,
    "Z2 ≀ Z3": 24,
    "Z2 wr U(10)": 64,
    "Z/7Z ⋊_φ Z/3Z": 21,
    "S4/S4'": 2,
    "<a, b | a^4 = b^2 = e and ab = ba>": 8,
    "(S2 wr S2) wr S2": 128,
    "S5 wr S4": 120**4 * 24,
    "S4/V4": 6,
    "S4/A4": 2,
    "Z12/<4>": 4,
    "(Z4 x Z12)/(<2> x <2>)": 4,
    "Z4 x Z6/<(2,3)>": 12,
    "D4/Z(D4)": 4,
    "Q8/<-1>": 4,
    "D6/<r^3>": 6,
    "SL(2,5)/<-1>": 60,
    "S4/S4": 1,
    "Aut(Z8)": 4,
    "Aut(D4)": 8,
    "Aut(Q8)": 24,
    "Aut(Z2)": 1,
    "Inn(D4)": 4,
    "Inn(Z4)": 1,
    "Aut(S9)": 362880,
    "Aut(Aut(V4))": 6,
    "GL(3,2)": 168,
    "SL(3,3)": 5616,
    "PGL(2,5)": 120,
    "PSL(3,5)": 372000,
    "GL(2,Z4)": 96,
    "SL(2,6)": 144,
    "AGL(1,7)": 42,
    "AGL(2,3)": 432,
    "Heis(5)": 125,
    "SD16": 16,
    "QD32": 32,
    "F20": 20,
    "M22": 443520,
    "M23": 10200960,
    "U(1000)": 400,
    "U(2023)": 1632,
    "U(720720)": 138240,
    "<[[1,1],[0,1]], [[0,1],[2,0]]> mod 3": 24,
    "[0 -1; 1 0], [1 0; 0 -1] (mod 5)": 8,
    "<[[1,1,0],[0,1,0],[0,0,1]], [[1,0,0],[0,1,1],[0,0,1]]> mod 2": 8,
    KLEIN: 4,
    TRIANGLE: 6,
    "Table 1\n+,0,1,2\r\n\r\n0,0,1,2\r\n2,2,0,1\r\n1,1,2,0\r\n": 3,
    "·\t1\t-1\ti\t-i\n1\t1\t-1\ti\t-i\n-1\t-1\t1\t-i\ti\ni\ti\t-i\t-1\t1\n-i\t-i\ti\t1\t-1": 4,
    "* 2 4 6 8\n2 4 8 2 6\n4 8 6 4 2\n6 2 4 6 8\n8 6 2 8 4": 4,
}


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
@pytest.mark.parametrize("text", ORDERS, ids=ascii)
def test_it_has_its_order_and_its_members_read_back(text, compose):
    with warnings.catch_warnings():
        warnings.simplefilter("error", ReadingWarning)
        group = pickle.loads(pickle.dumps(Group(text, compose=compose)))
    assert group.order() == ORDERS[text]
    members = list(group.elements()[:24] if group.is_small() else group.generators)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ReadingWarning)
        assert [group.member(group.label(each)) for each in members] == members
        listed = f"<{', '.join(map(group.label, members[-2:]))}>"
        assert group.subgroup(listed) == Group(members[-2:])


@pytest.mark.parametrize("compose", ["rtl", "ltr"])
@pytest.mark.parametrize(
    ("text", "left", "right"),
    [
        ("<a, b | a^7, b^3, ba = a^2 b>", "b a", "a^2 b"),
        ("C5 ⋊_2 C4", "b a b^-1", "a^2"),
        ("C5 :3 C4", "b a b^-1", "a^3"),
        ("F20", "b a b^-1", "a^2"),
        ("AGL(1,5)", "[[2,0],[0,1]] [[1,1],[0,1]]", "[[2,2],[0,1]]"),
        ("<[[1,1],[0,1]], [[2,0],[0,1]]> mod 3", "[[1,1],[0,1]] [[2,0],[0,1]]", "[[2,1],[0,1]]"),
        ("Heis(3)", "[[1,1,0],[0,1,0],[0,0,1]] [[1,0,0],[0,1,1],[0,0,1]]", "[[1,1,1],[0,1,1],[0,0,1]]"),
        ("U(1000)", "37 * 411", "207"),
        ("Z12/<4>", "(3 + H) + (2 + H)", "1 + H"),
        ("D4/<r^2>", "rH sH", "s r N"),
        ("S4/V4", "(12)V4", "(34)H"),
        ("Z12/<4>", "5 + <4>", "1 + H"),
        ("Aut(Z8)", "[1 -> 3] [1 -> 5]", "1 ↦ 7"),
        (TRIANGLE, "p u", "w"),
        (TRIANGLE, "p^-1", "q"),
        ("+ 0 1 2\n0 0 1 2\n1 1 2 0\n2 2 0 1", "2 + 2", "1"),
    ],
    ids=ascii,
)
def test_members_multiply_as_the_book_says(text, left, right, compose):
    group = Group(text, compose=compose)
    assert group.member(left) == group.member(right)


@pytest.mark.parametrize(
    ("text", "cause", "marked"),
    [
        ("<a, b | a^2, b^3, (ac)^2>", "“c” is not one of the generators", "c"),
        ("<a, b | a^2, b3>", "Write ^", "3"),
        ("<a, b | a^2 = = b>", "A generator is wanted", "="),
        ("<a, a | a^2>", "listed twice", "a, a"),
        ("<a | a^99999999999999>", "limit of 20,000 letters", "9"),
        ("<a, b | a^2>", "is infinite", "<a, b | a^2>"),
        ("<a | a^257>", "has order 257", "<a | a^257>"),
        ("C5 : C4", "C5 ⋊_2 C4; C5 ⋊_4 C4", "C5 : C4"),
        ("C5 ⋊ C3", "their direct product", "C5 ⋊ C3"),
        ("C7 ⋊_3 C3", "3^3 is not 1 mod 7", "C7 ⋊_3 C3"),
        ("C3 ⋊ D4", "2 groups have this name", "C3 ⋊ D4"),
        ("Z2 x C7 ⋊ C3", "Put brackets", "Z2 x C7 ⋊ C3"),
        ("Z2 x S4/V4", "Put brackets", "Z2 x S4"),
        ("S4/<(12)>", "not normal", "<(12)>"),
        ("Z2 wr Z300", "limit of 256", None),
        ("<[[1,1],[0,1]], [[1,2],[2,1]]> mod 3", "singular", "[[1,2],[2,1]]"),
        ("<[[1,1],[0]]> mod 3", "each needs 2", "[[1,1],[0]]"),
        ("* e a\ne e a\na a", "1 entries", "a a"),
        ("* e a\ne e a\na a b", "not closed: a * a = b", "b"),
        ("* 0 1\n0 0 0\n1 0 1", "0 has no inverse", None),
        ("* 0 1 2\n0 0 2 1\n1 1 0 2\n2 2 1 0", "(0 * 0) * 1 = 2, but 0 * (0 * 1) = 1", None),
    ],
    ids=ascii,
)
def test_a_refusal_names_the_cause_and_marks_the_place(text, cause, marked):
    with pytest.raises(PermcalcError) as caught:
        Group(text)
    assert cause in caught.value.message
    assert text[slice(*caught.value.span)] == (marked or text)


def test_cycles_alone_are_not_taken_for_a_coset():
    with pytest.raises(PermcalcError, match="could be a member of the first group"):
        Group("S4/V4").member("(12)")


def test_a_commutator_is_noted_where_books_would_differ():
    with pytest.warns(ReadingWarning, match="x y x⁻¹ y⁻¹"):
        assert Group("<a, b, c | a^3, b^3, c^3, [a,b] = c, [a,c], [b,c]>").order() == 27


def test_what_depends_on_our_own_points_is_noted_or_refused():
    with pytest.warns(ReadingWarning, match="Took 3 copies"):
        Group("Z2 wr GL(2,2)")
    with pytest.raises(PermcalcError, match="a pair or a cycle"):
        Group("Z3 ⋊ Z4").element("(1,2)")
    with pytest.raises(PermcalcError, match="only on cosets"):
        Group("U(1000)").count_colorings(2)
    with pytest.raises(PermcalcError, match="not inner"):
        Group("Inn(D4)").element("[r -> r, s -> r s]")
