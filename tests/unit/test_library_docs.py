import doctest

from tests.support.harness import REPOSITORY


def test_library_examples_print_what_the_page_says():
    page = (REPOSITORY / "docs" / "library.md").read_text().replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(page, {}, "library.md", None, 0)
    outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted > 10 and not outcome.failed
