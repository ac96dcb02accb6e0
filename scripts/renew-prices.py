"""Rewrites data/prices.json with today's rates. It is Python because that is where genai-prices is kept up.

    pip install --upgrade genai-prices && python scripts/renew-prices.py
"""

import json
import re
from datetime import date
from importlib.metadata import version
from pathlib import Path

from genai_prices import Usage
from genai_prices.data import providers

WANTED = ["openai", "anthropic", "google", "openrouter"]
# Small enough to stay out of the higher rates for long prompts.
TOKENS = 1000
PROBES = [
    Usage(input_tokens=TOKENS),
    Usage(input_tokens=TOKENS, cache_read_tokens=TOKENS),
    Usage(input_tokens=TOKENS, cache_write_tokens=TOKENS),
    Usage(output_tokens=TOKENS),
]


def pattern(clause) -> str:
    """A regular expression, to be tried at the start of a name in lower case."""
    ((kind, value),) = vars(clause).items()
    if kind == "or_":
        return f"(?:{'|'.join(map(pattern, value))})"
    if kind == "and_":
        return "".join(f"(?={pattern(each)})" for each in value)
    if kind == "regex":
        return f".*?(?:{value})"
    text = re.sub(r"[.^$*+?()[\]{}|\\]", r"\\\g<0>", value.lower())
    return {"equals": f"{text}$", "starts_with": text, "ends_with": f".*{text}$", "contains": f".*{text}"}[kind]


def rates(model, provider, **context) -> list[float]:
    totals = (model.calc_price(usage, provider, price_context=context).total_price for usage in PROBES)
    return [float(total * 1_000_000 / TOKENS) for total in totals]


rows = [
    [provider.id, pattern(model.match), rates(model, provider), rates(model, provider, processing="batch")]
    for provider in providers
    if provider.id in WANTED
    for model in provider.models
]
source = json.dumps(f"genai-prices {version('genai-prices')}, as of {date.today()}")
lines = ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows)
path = Path(__file__).parent.parent / "data" / "prices.json"
path.write_text(f'{{"source":{source},"models":[\n{lines}\n]}}\n', encoding="utf-8", newline="\n")
