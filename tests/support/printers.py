"""Prints permutations and groups as other programs do, with random wraps, prompts, labels and indents."""


def cycles(value, separator, shift=0):
    return ["(" + separator.join(str(point + shift) for point in cycle) + ")" for cycle in value.cycles()]


def wrapped(rng, pieces, line_end):
    """Join cycles, breaking between them or after a separator inside one."""
    broken = (piece.replace(", ", "," + line_end, rng.random() < 0.2) for piece in pieces)
    return "".join(line_end * (index > 0 and rng.random() < 0.4) + piece for index, piece in enumerate(broken))


def indent(rng):
    return "\n" + " " * rng.randint(0, 6)


def gap_group(rng, values):
    prompt = rng.choice(["", "gap> ", "    gap> "])
    line_end = "\n> " if prompt else indent(rng)
    listed = ("," + rng.choice([" ", line_end])).join(wrapped(rng, cycles(each, ", "), line_end) for each in values)
    return prompt + rng.choice(["Group({})", "G := Group([ {} ]);", "gens := [{}];;", "[ {} ]"]).format(listed)


def gap_script(rng, values):
    prompt = rng.choice(["", "gap> "])
    line_end = "\n> " if prompt else indent(rng)
    lines = [f"g{at} := {wrapped(rng, cycles(each, ', '), line_end)};;" for at, each in enumerate(values)]
    lines += [f"G := Group({', '.join(f'g{at}' for at in range(len(values)))});"] * rng.randint(0, 1)
    return "".join(prompt + line + rng.choice(["", "  # next"]) + "\n" for line in lines)


def sage(rng, values):
    listed = ", ".join("".join(cycles(each, ",")) for each in values)
    return rng.choice(["Permutation Group with generators [{}]", "sage: G.gens()\n({},)", "({},)"]).format(listed)


def sympy(rng, values):
    prompt, line_end = rng.choice([("", "\n    "), (">>> G = ", "\n...     ")])
    listed = ("," + line_end).join("Permutation" + "".join(cycles(each, ", ")) for each in values)
    return f"{prompt}PermutationGroup([{line_end}{listed}])"


def magma(rng, values):
    lines = ("\n    " + wrapped(rng, cycles(each, ", "), "\n        ") for each in values)
    listed = ",\n".join("".join(cycles(each, ", ")) for each in values)
    header = "Permutation group G acting on a set of cardinality 40"
    return rng.choice([header + "".join(lines), f"G := PermutationGroup< 40 | {listed} >;"])


def nauty(rng, values):
    level = "\nlevel 1:  2 orbits; 0 fixed; index 2\n"
    return level.join(wrapped(rng, cycles(each, " "), "\n   ") for each in values) + level + "cpu time = 0.00 seconds"


def bliss(rng, values):
    return "".join(f"Generator: {''.join(cycles(each, ','))}\n" for each in values) + "Nodes:          6\n"


def latex(rng, values):
    listed = ", ".join("".join(cycles(each, rng.choice(["\\,", "\\ ", "\\;"]))) for each in values)
    return rng.choice([r"$H = \langle {} \rangle$", r"\[ G = \left\langle {} \right\rangle. \]"]).format(listed)


def mathematica(rng, values):
    lists = (", ".join(cycles(each, ", ")).replace("(", "{").replace(")", "}") for each in values)
    return "Out[2]= PermutationGroup[{" + ("," + indent(rng)).join(f"Cycles[{{{each}}}]" for each in lists) + "}]"


GROUP_PRINTERS = [gap_group, gap_script, sage, sympy, magma, nauty, bliss, latex, mathematica]


def one_permutation(rng, value):
    commas, lists = cycles(value, ", "), str(list(map(list, value.cycles())))
    images = value.one_line()
    rows = [" & ".join(map(str, row)) for row in (range(1, len(images) + 1), images)]
    return rng.choice(
        [
            f"gap> p := {wrapped(rng, commas, chr(10) + '> ')};",
            f"julia> @perm {''.join(commas)}",
            f"> p := Sym({len(images)})!{wrapped(rng, commas, indent(rng))};",
            f"> Perm({lists});",
            f">>> p = Permutation({lists.replace('], ', '],' + chr(10) + '...     ')})",
            f"sage: Permutation('{''.join(commas)}')",
            f"<math>\\sigma = {''.join(cycles(value, '&nbsp;'))}</math>",
            f"\\begin{{equation*}}\\pi_x &= \\begin{{pmatrix}}{rows[0]}\\\\{rows[1]}\\end{{pmatrix}}\\end{{equation*}}",
            rng.choice([", ", "; ", "\n"]).join(f"f({point}) = {image}" for point, image in enumerate(images, 1)),
        ]
    )
