import pypdfium2

from nappy.engine.summary import Card, Slips, Summary
from nappy.report.files import html, pdf

WORDS = '<b>"Łódź" & Орша</b>'


def slips(count, lines=3):
    cards = (
        Card(f"Top {n}.", WORDS, tuple(f"Line {k}" for k in range(lines)), (f"End {n}.",))
        for n in range(count)
    )
    return Summary("Slips", "", (Slips(tuple(cards)),))


def pages(summary):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pdf(summary, "A4"))]


def test_slips_go_several_to_a_page_and_none_is_cut():
    texts = pages(slips(25))
    assert len(texts) == 2 and WORDS in texts[0]
    for n in range(25):
        assert [f"End {n}." in text for text in texts if f"Top {n}." in text] == [True]


def test_a_slip_taller_than_the_page_is_shrunk_to_fit():
    assert "End 0." in pages(slips(1, lines=90))[-1]


def test_slips_on_a_web_page_stay_text():
    page = html(slips(2)).decode()
    assert page.count("<h4>&lt;b&gt;&quot;Łódź&quot; &amp; Орша&lt;/b&gt;</h4>") == 2
