import pytest

from kubectl_ready.model.errors import UsageError
from kubectl_ready.model.jsonpath import JsonPath, JsonPathTemplate


def test_three_descents_are_followed():
    assert JsonPath("..a..b..c").find({"x": {"a": {"b": {"y": {"c": 1}}}}}) == [1]


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{..*..*..*..*}", "more than 3 times"),
        ("{" + ".a" * 2049 + "}", "4096 characters"),
        ("{" + "[0,1]" * 7 + "}", "64 alternatives"),
        ("{range .a}" * 17, "16 ranges"),
    ],
    ids=["descents", "length", "alternatives", "ranges"],
)
def test_a_template_past_a_limit_is_refused(template, message):
    with pytest.raises(UsageError, match=message):
        JsonPathTemplate(template)
