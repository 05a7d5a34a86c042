"""The PDF booklet: a title and the rules, the charts and, if asked for, the answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from chartkit.drawing.picture import Picture
from chartkit.games import KITS
from chartkit.grid import shape_name
from chartkit.kit import Kit
from chartkit.words import listing, one_line, plural
from gempin.analysis.frames import KEY_NOTE, key_frames, key_samples
from gempin.printing import press
from gempin.printing.charts import PrintedChart
from gempin.printing.flow import FRAME_TEXT, Pages
from gempin.printing.fonts import Fonts
from gempin.printing.layout import MODULE, QUIET, Block, Grid, QrCode
from gempin.printing.pdf import LEADING, Area, Pdf
from gempin.printing.print_options import MM, PrintRequest

TITLE, SECTION, HEADING = 24, 17, 11
CAPTION, SMALL_CAPTION, CAPTION_LEADING = 8.5, 6.5, 11.5
CAPTION_WIDTH, MOST_LINES = 120, 3
EXAMPLE_CELL, EXAMPLE_GUTTER = 25, 14

CHARTS_A_PAGE, LEAST_CELL = (6, 4, 2, 1), 8 * MM
ANSWERS_A_PAGE, LEAST_ANSWER_CELL = (20, 12, 9, 6, 4, 2, 1), 4 * MM


@dataclass
class PageNumbers:
    """What a book must know of its own pages before it is laid out."""

    inner_margin: float = 0
    contents: list[tuple[str, int]] = field(default_factory=list)
    answers: dict[int, int] = field(default_factory=dict)
    """By the chart's number."""


def booklet(charts: Sequence[PrintedChart], options: PrintRequest) -> tuple[bytes, list[str]]:
    """The booklet, and a note for whatever could not be printed as it should be."""
    book = Booklet(charts, options, PageNumbers())
    book.lay_out()
    # A book's contents, pointers and inner margin follow from its pages, and may move them.
    while options.book and book.found != book.expected:
        book = Booklet(charts, options, book.found)
        book.lay_out()
    missed = list(press.missed_limits(book.pdf.page - 1, book.pdf.height)) if options.book else []
    return book.pdf.content(), book.pdf.notes() + book.notes() + missed


def _kits(charts: Sequence[PrintedChart]) -> list[Kit]:
    return [kit for kit in KITS.values() if any(printed.chart.game == kit.name for printed in charts)]


def _games(charts: Sequence[PrintedChart]) -> str:
    return listing([kit.title for kit in _kits(charts)])


class Booklet:
    def __init__(self, charts: Sequence[PrintedChart], options: PrintRequest, expected: PageNumbers) -> None:
        self.charts, self.options = charts, options
        self.expected, self.found = expected, PageNumbers()
        self.kits = _kits(self.charts)
        self.title = one_line(options.title or "") or _games(self.charts)
        self.subject = f"{plural(len(self.charts), 'chart')} of {_games(self.charts)}"
        self.author = one_line(options.author or "")
        self.pdf = Pdf(
            options.page_size, Fonts(options.font_files), self.title, self.author, self.subject, options.book
        )
        self.pages = Pages(self.pdf, options.binding * MM, expected.inner_margin)
        self._has_answers = options.answers or options.walkthroughs
        self._small_caption = max(SMALL_CAPTION, self.pdf.smallest_text)
        self._cramped: dict[str, float] = {}

    def lay_out(self) -> None:
        if self.options.book:
            self.title_page()
            self.contents()
        self.front()
        self.puzzles()
        if self._has_answers and (solved := [printed for printed in self.charts if printed.solution]):
            self.answers(solved)
            if self.options.walkthroughs:
                self.walkthroughs(solved)
        self.pages.turn()
        # It never shrinks, or a book on the edge of two margins could go back and forth for ever.
        self.found.inner_margin = max(self.expected.inner_margin, press.inner_margin(self.pdf.page - 1))

    def _begin(self, title: str) -> None:
        """A part of the booklet begins on this page."""
        self.pdf.bookmark(title)
        self.found.contents.append((title, self.pdf.page))

    def title_page(self) -> None:
        """It has no page number."""
        pdf, body = self.pdf, self.pages.body
        size = min(1.2 * TITLE, body.width / 12, body.height / 14)
        middle, y = body.x + body.width / 2, body.y + body.height / 4
        for line in pdf.wrapped_to(MOST_LINES + 1, body.width, self.title, size, bold=True):
            y += LEADING * size
            pdf.text(middle, y, *pdf.fitted(line, size, body.width, bold=True), bold=True, align=0.5)
        for text, share in ((self.subject, 0.4), (self.author, 0.6)):
            y += 1.5 * size
            pdf.text(middle, y, *pdf.fitted(text, share * size, body.width), align=0.5)
        pdf.end_page()

    def contents(self) -> None:
        self.pages.heading("Contents", SECTION)
        self.pages.gap(10)
        for title, page in self.expected.contents:
            self.pages.contents_line(title, page)
        self.pages.turn()

    def front(self) -> None:
        """With no rules and no introduction, a title heads the first page of charts, if one fits under it."""
        pages, options = self.pages, self.options
        if options.intro:
            self._begin("Introduction")
        if options.book and options.intro:
            pages.heading("Introduction", SECTION)
        elif not options.book and (options.rules or options.intro or options.title):
            size = min(TITLE, pages.body.width / 14)
            for line in self.pdf.wrapped_to(MOST_LINES + 1, pages.body.width, self.title, size, bold=True):
                pages.heading(line, size)
        for paragraph in filter(None, map(one_line, re.split(r"\n\s*\n", options.intro or ""))):
            pages.gap(6)
            pages.paragraph(paragraph, 10)
        for kit in self.kits if options.rules else ():
            self._rules(kit)
        if options.rules or options.intro:
            pages.turn()

    def _rules(self, kit: Kit) -> None:
        pages, pdf, width = self.pages, self.pdf, self.pages.body.width
        pictures = {
            "An example": kit.paper_picture(kit.example),
            "Its solution": kit.paper_picture(kit.example, kit.example_solution),
        }
        size = pictures["An example"]
        cell = min(EXAMPLE_CELL, (width / 2 - EXAMPLE_GUTTER) / size.width)
        step, height = size.width * cell + EXAMPLE_GUTTER, size.height * cell + CAPTION_LEADING + 12
        is_note_beside = width - 2 * step > 110
        words = kit.rules if is_note_beside else [*kit.rules, kit.example_note]
        pages.gap(16)
        pages.heading(
            f"How to solve {kit.title}", 13, height + sum(pdf.paragraph_height(width, w, 10) + 4 for w in words)
        )
        self._begin(f"How to solve {kit.title}")
        for rule in kit.rules:
            pages.gap(3)
            pages.paragraph(rule, 10)
        pages.make_room(height)
        for place, (name, picture) in enumerate(pictures.items()):
            x = pages.body.x + place * step
            pdf.picture(picture, x, pages.y + 8, cell)
            pdf.text(x + size.width * cell / 2, pages.y + height - 4, name, CAPTION, align=0.5)
        if is_note_beside:
            pdf.paragraph(pages.body.x + 2 * step, pages.y + 20, width - 2 * step, kit.example_note, 9.5)
        pages.y += height + 2
        if not is_note_beside:
            pages.paragraph(kit.example_note, 9.5)

    def puzzles(self) -> None:
        counts = [self.options.per_page] if self.options.per_page else CHARTS_A_PAGE
        for (_, heading), charts in groupby(self.charts, self._section):
            self._chart_pages(list(charts), one_line(heading), counts, LEAST_CELL, answered=False)

    def _section(self, printed: PrintedChart) -> tuple[int, str]:
        """A section starts wherever this changes. Its heading is empty in a booklet that has no sections."""
        if self.options.sections:
            return printed.source
        headings = {
            "tag": printed.chart.tags[0] if printed.chart.tags else "More charts",
            "size": shape_name(printed.chart.shape),
            "grade": printed.grade.capitalize(),
            "month": f"{printed.day:%B %Y}" if printed.day else "More charts",
        }
        return 0, headings[self.options.sections_by] if self.options.sections_by else ""

    def answers(self, charts: Sequence[PrintedChart]) -> None:
        per_page = self.options.per_page or 0
        counts = [per_page] if per_page > ANSWERS_A_PAGE[0] else ANSWERS_A_PAGE
        self._chart_pages(charts, "", counts, LEAST_ANSWER_CELL, answered=True)

    def _chart_pages(
        self, charts: Sequence[PrintedChart], section: str, counts: Sequence[int], least: float, answered: bool
    ) -> None:
        pages = self.pages
        pictures = [printed.picture(answered) for printed in charts]
        captions = [self._caption(printed, answered) for printed in charts]
        link = None if answered else self.options.link
        codes = [QrCode(link, printed.chart) if link else None for printed in charts]
        blocks = list(map(self._block, pictures, captions, codes))
        head = SECTION if section else HEADING
        body = pages.body._replace(height=pages.body.height - LEADING * head)
        floor = press.LEAST_CELL if self.options.book else 0
        grid = Grid.choose(blocks, body, counts, max(least, floor))
        grid = replace(grid, least_cell=max(grid.least_cell, floor))
        done = 0
        while done < len(charts):
            free = pages.rest._replace(y=pages.y + LEADING * head, height=pages.rest.height - LEADING * head)
            slots = grid.fill(blocks[done:], free, body)
            on_page = slice(done, done + len(slots))
            if slots:
                heading = section or f"{'Answers: ' if answered else ''}{_games(charts[on_page])}"
                pages.heading(heading, HEADING if done else head)
                if not done:
                    self._begin("Answers" if answered else section or "The charts")
            for at, (area, cell) in enumerate(slots, start=done):
                self._chart(pictures[at], captions[at], codes[at], area, cell)
                if answered:
                    self.found.answers[charts[at].number] = self.pdf.page
                elif cell < LEAST_CELL - 0.01:
                    self._cramped[charts[at].name] = cell
            pages.turn()
            done += len(slots)

    def _caption(self, printed: PrintedChart, answered: bool) -> list[str]:
        """The line with the name is never broken. A long title is."""
        name, *rest = [printed.name] if answered else printed.caption(self.options.grades, with_game=len(self.kits) > 1)
        width = min(CAPTION_WIDTH, self.pages.body.width)
        lines = [part for line in rest for part in self.pdf.wrapped_to(MOST_LINES, width, line, self._small_caption)]
        if self.options.book and self._has_answers and printed.solution and not answered:
            lines.append(f"Answer on page {self.expected.answers.get(printed.number, 0)}")
        return [name, *lines]

    def _block(self, picture: Picture, caption: Sequence[str], code: QrCode | None) -> Block:
        # Any page number counts as three digits, so that the layout does not depend on it.
        texts = (re.sub(r"(?<=^Answer on page )[0-9]+$", "000", line) for line in caption)
        name, *rest = (self.pdf.fonts.width(text, self._small_caption) for text in texts)
        side = code.side if code else 0
        width = min(max(name, min(CAPTION_WIDTH, max(rest, default=0))) + side, self.pages.body.width)
        return Block(picture.width, picture.height, max(side, len(caption) * CAPTION_LEADING + 2), width)

    def _chart(self, picture: Picture, caption: Sequence[str], code: QrCode | None, area: Area, cell: float) -> None:
        """The caption is centred beneath the picture, together with any QR code on its right."""
        pdf, middle, top = self.pdf, area.x + area.width / 2, area.y + picture.height * cell
        pdf.picture(picture, middle - picture.width * cell / 2, area.y, cell)
        side = code.side if code else 0
        lines, sizes = zip(*(pdf.fitted(line, CAPTION, area.width - side) for line in caption))
        for place, line in enumerate(lines, start=1):
            pdf.text(middle - side / 2, top + place * CAPTION_LEADING, line, min(sizes), align=0.5)
        if code:
            right = middle - side / 2 + max(pdf.fonts.width(line, min(sizes)) for line in lines) / 2
            pdf.squares(code.rows, right + QUIET, top + QUIET, MODULE)

    def walkthroughs(self, charts: Sequence[PrintedChart]) -> None:
        pages = self.pages
        pages.heading("Answers: the key steps", HEADING)
        self._begin("Answers: the key steps")
        least_cell = press.LEAST_STEP_CELL if self.options.book else LEAST_ANSWER_CELL
        pages.paragraph(f"Each solve is shown by its first step and its hardest ones. {KEY_NOTE}", FRAME_TEXT)
        for kit in self.kits:
            pages.gap(6)
            pages.heading(f"The signs of {kit.title}", FRAME_TEXT + 1)
            pages.key(key_samples(kit))
        pages.gap(12)
        for printed in charts:
            named = " · ".join(filter(None, [printed.name, one_line(printed.chart.title or "")]))
            if frames := key_frames(printed.chart, printed.study.steps):
                pages.frames(frames, f"{named}: {len(frames)} of its {len(printed.study.steps)} steps", least_cell)

    def notes(self) -> list[str]:
        if not self._cramped:
            return []
        name, cell = min(self._cramped.items(), key=lambda pair: pair[1])
        others = f", and those of {len(self._cramped) - 1} more are under 8 mm" if len(self._cramped) > 1 else ""
        advice = (
            "fewer charts a page or larger paper"
            if min(self.options.per_page or 1, len(self.charts)) > 1
            else "larger paper"
        )
        return [f"the cells of {name} are only {cell / MM:.1f} mm{others}; {advice} would help"]
