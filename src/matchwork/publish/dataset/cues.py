"""The words by which a reply announces an answer, takes one back or offers another."""

import re


def _any_of(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{english})(?![a-z])|{chinese}", re.IGNORECASE)


FINAL = _any_of(r"final\s+(?:answer|equation|number|result|solution)s?", "最[终后]的?(?:答案|结果)")
ANSWER = _any_of(
    r"(?:answer|solution|result|(?:correct|corrected|new|true) equation|(?:large|smalle)st number)"
    r"""s?["']?(?: +(?:is|are|would be|will be)|(?= *[:=\n]))""",
    "答案|答 *:|结果[是为:]|最[大小]的?数?[是为]",
)
GIVES_UP = _any_of("no (?:valid )?(?:solution|answer)|none|impossible|unsolvable", "无解|没有答案")
RETRACTION = _any_of(
    "wait|actually|oops|sorry|mistake|wrong|incorrect|invalid|correction|but|however|instead"
    r"|reflection|second thoughts?|re-?(?:consider|check|count)\w*|no(?=[,.!])|too many"
    "|(?:does not|doesn't) work",
    "不对|不行|等等|错了|更正",
)
OFFER = _any_of(
    r"or|alternativ\w+|another|other|also|as well|too(?! many)|either|maybe|perhaps|possibly"
    "|could|might|otherwise|if not|second(?= (?:answer|solution|way))|option|guess",
    "或|也可|也许|可能|另|还可|还有|其他",
)
OR = _any_of("or", "或")
DENIAL = re.compile(
    r"[ :,(?-]*+(?:(?:which |that )?(?:is|was) )?(?:wrong|false|incorrect|invalid|fails|no[.!,]"
    r"|not (?:true|valid|right|correct|possible)|(?:does not|doesn't) work"
    "|[✗✘❌]|不对|不成立|不行)",
    re.IGNORECASE,
)
"""Just after a mention."""
NOT = re.compile(r"(?:(?<!if )not|n't|不是) *$", re.IGNORECASE)
"""Just before one."""

LISTING = re.compile(r"""(?:[\s,;/|、。.•"'()\[\]]|and|和|(?<!\d)\d{1,2}[.)]|[a-z]\))*+""")
"""All that stands between two items of a list."""
LIST_ITEM = re.compile(r" *(?:•|\d{1,2}[.)] )")
LEAD_IN = re.compile(r"""(?:[\s:="'•\[(]|is|[是为]|1[.)] |(?:re)?move|add)*+""", re.IGNORECASE)
"""All that stands between "answer" and an answer that follows it directly."""
SENTENCE_END = re.compile(r"[.!?](?=\s)|[。\n]|$")
