"""Signs that a text says why something is wanted, and by whom."""

import re

from reqlint import lazy

SAYS_WHY = lazy.pattern(
    r"\b(?:so that|so (?:they|we|it|users)|because|in order to|needs?|needed|value"
    r"|benefits?|problem"
    r"|currently|today|lets?|enables?|allows?|helps?|avoids?|prevents?|reduces?|saves?|which takes"
    r"|cannot|can't|fails?|why|goal|motivation)\b",
    re.IGNORECASE,
)
SAYS_WHO = lazy.pattern(
    r"\b(?:\w{2,}(?:ers|ors|ists|ants|ents|ians|ees)|users?|customer|developer|admins?|teams?|people"
    r"|staff|guests?|analysts?|anyone|everyone|as an?)\b",
    re.IGNORECASE,
)
