import hashlib
import hmac

import pytest

pytestmark = pytest.mark.needs("chromium")

DIGESTS = """async (texts) => {
  const { sha256, hmac } = await import("/static/fair/sha256.js");
  const bytes = (text) => new TextEncoder().encode(text);
  return texts.map((text) => [[...sha256(bytes(text))], [...hmac(bytes(text), bytes("roll"))]]);
}"""


def test_the_pages_own_hashes_equal_pythons_at_every_padding_boundary(visit):
    texts = [("nardi" * 40)[:length] for length in range(200)]
    expected = [
        [list(hashlib.sha256(data).digest()), list(hmac.digest(data, b"roll", "sha256"))]
        for data in map(str.encode, texts)
    ]
    assert visit().evaluate(DIGESTS, texts) == expected
