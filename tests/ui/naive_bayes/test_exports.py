import pytest
from markdown_it import MarkdownIt

from explorer.lesson import Lesson
from explorer.ui.naive_bayes.figures import exports
from explorer.ui.naive_bayes.figures.script import script
from explorer.ui.session import Session
from tests.lessons import uploaded

ODD = "a_b,$x$,'''\\,y\nYes,1.5,<b>,>50K\nyes,2.5,100%,>50K\nyes,3.5,<b>,#1\nNo,5.5,\\end{x},#1\n"


def odd():
    lesson = uploaded("odd.csv", ODD.encode())
    return lesson.with_own(
        lesson.data.with_column("a_b", merge_case=False).with_role("$x$", "bins")
    )


@pytest.mark.parametrize(
    "lesson",
    [
        Lesson.opening(),
        Lesson.opening("penguins"),
        Lesson.opening("spam_zh"),
        odd(),
    ],
)
def test_the_script_reproduces_the_page(lesson):
    model, names = Session(lesson, "en").model(), {}
    exec(script(model, lesson.data.table, lesson.query, lesson.options), names)
    assert names["answer"].joint == model.explain(lesson.query).joint


def test_users_text_stays_text():
    answer = Session(odd(), "en").model().explain(odd().query)
    assert "p('''\\ = &lt;b&gt; | y = &gt;50K) = 2/5" in MarkdownIt().render(
        exports.markdown(answer)
    )
    tex = exports.latex(answer)
    assert r"p(a\_b=Yes \textbar{} y=\#1) = 1/5" in tex
    assert r"p(\$x\$=" in tex
