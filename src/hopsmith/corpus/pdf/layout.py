"""Lines to paragraphs and table rows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise

from hopsmith.corpus.blocks import BULLET, ended, is_ended
from hopsmith.corpus.grids import Row, row_sentences
from hopsmith.corpus.pdf.lines import HYPHEN, MARKER, Line
from hopsmith.corpus.typography import SECTION_NUMBER, Paragraph, Style

# Lines under each other with no space between: one or more paragraphs, or a cell.
Stack = list[Line]
# Stacks side by side: a table's row, or one stack of running text.
Band = list[Stack]

# A longer stack with another beside it is a column of the page, not a cell.
_CELL_LINES = 8
_CELL_WORDS = 20
# Lines that start within one such width, in points, share a right margin.
_COLUMN = 150


def paragraphs(lines: Sequence[Line], body: Style) -> Iterator[Paragraph]:
    bands = _bands(lines, _leading(lines, body))
    margin = _margins(bands)
    for is_table, group in groupby(bands, key=lambda band: len(band) > 1):
        if is_table:
            yield from _table(list(group))
        else:
            yield from _prose([stack for [stack] in group], margin, body)


def _leading(lines: Sequence[Line], body: Style) -> float:
    """The usual distance between the lines of one paragraph, as a multiple of the type's size."""
    steps = Counter(
        round((above.y - below.y) / body.size, 1)
        for above, below in pairwise(lines)
        if above.style == below.style == body
        and 0 < above.y - below.y < 3 * body.size
        and below.text[0].islower()
    )
    return max([1.2, *(step for step, _ in steps.most_common(1))])


def _bands(lines: Sequence[Line], leading: float) -> list[Band]:
    bands: list[Band] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        band = bands[-1] if bands and bands[-1][0][0].page == line.page else []
        if band and (top := _beside(band, line)) is not None:
            if top:
                bands[-1:] = [[band[0][:top]], [band[0][top:]]]
            bands[-1].append([line])
        elif stack := _above(band, line, following, leading):
            stack.append(line)
        else:
            bands.append([[line]])
    return bands


def _beside(band: Band, line: Line) -> int | None:
    """If the line opens a cell on the band's right: the line of the first stack at which that row starts."""
    if len(band) > 1:
        return 0 if line.left > band[-1][0].right and line.y > band[0][-1].y - line.style.size else None
    [stack], size = band, line.style.size
    top = len(stack)
    while top and stack[top - 1].right < line.left and len(stack) - top <= _CELL_LINES:
        above = stack[top - 1]
        if above.y > line.y + 0.5 * size and (above.style != stack[-1].style or is_ended(above.text)):
            break
        top -= 1
    cell = stack[top:]
    if not cell or len(cell) > _CELL_LINES or len(_text(cell).split()) > _CELL_WORDS:
        return None
    # A cell may be centred beside a taller one.
    return top if cell[-1].y - 0.5 * size < line.y < cell[0].y + 3 * size else None


def _above(band: Band, line: Line, following: Line | None, leading: float) -> Stack | None:
    """The stack that the line goes on."""
    under = [
        stack
        for stack in band
        if line.left < max(stack[0].right, stack[-1].right) and line.right > stack[0].left
    ]
    if len(under) != 1:
        return None
    [stack] = under
    step = (stack[-1].y - line.y) / max(line.style.size, 1)
    if stack is not band[0]:
        return stack if -0.5 < step < 2.2 * leading else None
    # In a table's first column a line opens the next row, unless it is plainly the rest of a cell.
    if len(band) > 1 and not (
        line.text[0].islower() and following and following.y < line.y - 1 and following.left <= line.left
    ):
        return None
    return stack if -0.5 < step < 1.2 * leading and abs(line.style.size - stack[-1].style.size) <= 1 else None


def _table(bands: list[Band]) -> Iterator[Paragraph]:
    tables = [[bands[0]]]
    for above, band in pairwise(bands):
        if _is_bold(band) and not _is_bold(above):
            tables.append([])
        tables[-1].append(band)
    for table in tables:
        rows = [Row(_cells(band, table[0]), _is_bold(band)) for band in table]
        for band, text in zip(table, row_sentences(rows), strict=True):
            if text:
                yield Paragraph(text, page=band[0][0].page)


def _is_bold(band: Band) -> bool:
    return all(line.style.bold for stack in band for line in stack)


def _cells(band: Band, header: Band) -> list[str]:
    """Empty cells leave no trace, so a row with fewer cells is fitted to the header's columns."""
    if len(band) >= len(header) or len(header) > 20:
        return [_text(stack) for stack in band]
    columns: Band = [[] for _ in header]
    for stack in band:
        overlaps = [min(stack[0].right, name[0].right) - max(stack[0].left, name[0].left) for name in header]
        columns[overlaps.index(max(overlaps))] += stack
    return [_text(stack) for stack in columns]


def _prose(stacks: list[Stack], margin: Callable[[Line], float], body: Style) -> Iterator[Paragraph]:
    groups: list[Stack] = []
    for stack in stacks:
        for line in stack:
            last = groups[-1][-1] if groups else None
            if last is None or _is_item(line, last):
                goes_on = False
            elif line is stack[0]:
                turned = line.page != last.page or line.y > last.y
                goes_on = turned and line.style == last.style and _runs_over(last, line, margin(last), body)
            else:
                goes_on = _wraps(groups[-1], line, margin(last), body)
            if goes_on:
                groups[-1].append(line)
            else:
                groups.append([line])
    for group in groups:
        text, page = _text(group), group[0].page
        style = min(line.style for line in group)
        if bullet := BULLET.match(text):
            yield Paragraph(ended(text[bullet.end() :]), page=page)
        elif MARKER.fullmatch(text.split()[0]) and style <= body:
            yield Paragraph(ended(text.partition(" ")[2] or text), page=page)
        else:
            yield Paragraph(text, style, page=page)


def _margins(bands: Sequence[Band]) -> Callable[[Line], float]:
    """A column's right margin, learnt from lines that plainly wrap: on its page, or else anywhere."""
    ends: dict[tuple[int, int], list[float]] = defaultdict(list)
    for stack in (band[0] for band in bands if len(band) == 1):
        for line, following in pairwise(stack):
            if following.text[0].islower() and len(line.text) > 30 and not is_ended(line.text):
                for page in (line.page, 0):
                    ends[page, int(line.left // _COLUMN)].append(line.right)
    margins = {
        key: sorted(rights)[len(rights) * 3 // 4]
        for key, rights in ends.items()
        if len(rights) > 2 or not key[0]
    }
    widest = max((line.right for band in bands for stack in band for line in stack), default=0)

    def margin(line: Line) -> float:
        column = int(line.left // _COLUMN)
        return margins.get((line.page, column)) or margins.get((0, column), widest)

    return margin


def _is_item(line: Line, last: Line) -> bool:
    if line.text[0] in "-–*+" or MARKER.fullmatch(line.text.split()[0]):
        # A wrapped line can start with a dash or a number too, but then it stands where a full line does.
        wrapped = len(last.text) > 60 and not is_ended(last.text) and abs(line.left - last.left) < 1
        return not wrapped or bool(BULLET.match(last.text) or MARKER.match(last.text))
    return bool(BULLET.match(line.text))


def _is_full(line: Line, following: Line, margin: float) -> bool:
    """Whether the next line's first word had no room."""
    word = following.text.split()[0]
    width = (following.right - following.left) * (len(word) + 3) / len(following.text)
    return line.right + 1.2 * width > margin and len(line.text) > 20


def _wraps(group: Stack, line: Line, margin: float, body: Style) -> bool:
    last = group[-1]
    if last.text.endswith(HYPHEN):
        return True
    if last.style > body and line.style > body:
        return line.style == last.style and not SECTION_NUMBER.match(line.text) and not is_ended(last.text)
    if last.style.bold != line.style.bold and len(group) == 1 and not line.text[0].islower():
        return False
    if line.text[0].islower() and not is_ended(last.text):
        return True
    indented = line.left > last.left + 0.8 * line.style.size and len(group) > 1
    return _is_full(last, line, margin) and not (
        is_ended(last.text) and (indented or line.style > last.style)
    )


def _runs_over(last: Line, line: Line, margin: float, body: Style) -> bool:
    """Whether a paragraph goes on in the next column or on the next page."""
    if last.style > body or last.text.rstrip("\"'”’)").endswith((".", "!", "?", ":")):
        return False
    return line.text[0].islower() or (len(last.text) > 40 and _is_full(last, line, margin))


def _text(stack: Stack) -> str:
    return " ".join(line.text for line in stack).replace(f"{HYPHEN} ", HYPHEN)
