"""Your data and its report in another language: the lab's words change, and a table's own do not."""

import re

import pytest

from kmeans_core.support.language import Language, speaking
from kmeans_lab.model.lessons.course import Course
from kmeans_presets.tables import AmbiguousTable, read
from tests.languages.pseudo import TAG, pseudo, write_catalog
from tests.model import Page
from tests.model.reading import downloaded


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return Course(write_catalog(tmp_path_factory.mktemp("catalog")))


def test_the_report_has_its_language_and_no_english(course):
    report = downloaded(Page(f"view=data&table=faithful&lang={TAG}", course), "report").decode()
    assert f'<html lang="{TAG}" dir="rtl">' in report
    text = re.sub(r"<(style|code).*?</\1>|<[^>]*>", " ", report, flags=re.DOTALL)
    assert set(re.findall("[A-Za-z]{2,}", text)) == {"faithful", "csv", "eruptions", "waiting", "UTF", "BIC"}


def test_a_point_sets_axes_are_translated_but_a_tables_columns_are_not(course):
    assert pseudo("income") in str(Page(f"set=households&lang={TAG}", course).scene)
    table = str(Page(f"set=table&table=customer_segments&lang={TAG}", course).scene)
    assert "annual_spend" in table and pseudo("annual_spend") not in table


def test_the_question_about_the_decimal_mark_writes_both_readings_in_the_readers_way():
    with speaking(Language("de", decimal=",", group=".")), pytest.raises(AmbiguousTable) as asked:
        read("a;b\n1,234;2,345\n3,456;4,567\n")
    assert "“1,234” could mean 1234 or 1,234." in str(asked.value)
