"""A shop's export names a product once, and gives each size or colour a row that is otherwise blank."""

from itertools import groupby

from callframe.domain.cell_notation import notation

_Rows = list[tuple[int, list[str]]]  # each with its line


def with_variants(header: list[str], rows: _Rows) -> tuple[list[str], _Rows, list[int]]:
    """Makes each variant a whole row, and each option a column. It also gives the unpublished lines."""
    words, names = notation().variants, [name.lower() for name in header]
    options: dict[str, list[int]] = {}
    for place, name in enumerate(names):
        if match := words.option.fullmatch(name):
            options.setdefault(match[1], []).append(place)
    pairs = [places for places in options.values() if len(places) == 2]
    rows = _filled_down(names, rows)
    if not pairs:
        return header, rows, []
    flags = [place for place, name in enumerate(names) if words.published.fullmatch(name)]
    off = {
        line for line, cells in rows if any(words.unpublished.fullmatch(cells[at].lower()) for at in flags)
    }
    rows = [(line, cells) for line, cells in rows if line not in off]
    chosen = [
        {cells[name].capitalize(): cells[value] for name, value in pairs if cells[name] and cells[value]}
        for _, cells in rows
    ]
    found = dict.fromkeys(name for one in chosen for name in one)
    added = [name for name in found if not words.no_option.fullmatch(name.lower())]
    kept = [at for at in range(len(header)) if at not in flags and not any(at in pair for pair in pairs)]
    taken = {names[at]: at for at in kept}
    for (_, cells), one in zip(rows, chosen, strict=True):
        for name in (name for name in added if name in one and name.lower() in taken):
            cells[taken[name.lower()]] = one[name]
    added = [name for name in added if name.lower() not in taken]
    rows = [
        (line, [*(cells[at] for at in kept), *(one.get(name, "") for name in added)])
        for (line, cells), one in zip(rows, chosen, strict=True)
    ]
    return [*(header[at] for at in kept), *added], rows, sorted(off)


def _filled_down(names: list[str], rows: _Rows) -> _Rows:
    """Only where the first column is a key, and the second is a name that no further row repeats."""
    if len(names) < 3 or all(cells[1] for _, cells in rows):
        return rows
    groups = [list(group) for _, group in groupby(rows, key=lambda row: row[1][0])]
    heads, others = [group[0][1] for group in groups], [cells for group in groups for _, cells in group[1:]]
    is_named_once = all(cells[0] and cells[1] for cells in heads) and not any(cells[1] for cells in others)
    if not is_named_once or len({cells[0] for cells in heads}) < len(heads):
        return rows
    words = notation().variants
    is_shop = any(map(words.option.fullmatch, names))
    # Elsewhere, a blank may be a value that is not known.
    shared = [
        at for at in range(len(names)) if at == 1 or (is_shop and not any(cells[at] for cells in others))
    ]
    shared = [at for at in shared if not words.per_variant.match(names[at])]
    own = [at for at, name in enumerate(names) if at and not words.picture.fullmatch(name)]
    return [
        (line, [group[0][1][at] if at in shared else cell for at, cell in enumerate(cells)])
        for group in groups
        for line, cells in group
        if any(cells[at] for at in own)
    ]
