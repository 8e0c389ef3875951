"""Make the embedding that the advisor reads clues by from the package WordLlama.

    uv run --with wordllama==0.4.0.post1,licensedcode-data==33.0.0 python scripts/make_embedding.py

The package itself would need a compiler on ARM Linux and from Python 3.14 on.

The file has these arrays:
    levels      for each token, its dimension n in the high half of byte n and n + 128 in the low
    steps       for each token, what one level is worth
    characters  rows of a code point and its token
    bytes       the token of each byte, for other characters
    merges      three rows: the left token, the right one, and what they merge into, by rank
"""

import json
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np

from reprieve.guessers.advisor.embedding import NO_TEXT, PATH, ZERO_LEVEL
from reprieve.guessers.advisor.fitted import Array

ABOUT = """\
embedding.npz is the model l2_supercat of WordLlama 0.4.0.post1, by Lee Miller: its tokenizer's
tables, and its 256 dimensions rounded to four bits. Its author trained it from the token
embeddings of several language models that share the vocabulary of Llama 2, among them Llama 2 70B
and Phi 3 medium. So it is passed on under the terms of Llama 2 too, which are below, and
whose Acceptable Use Policy is at https://ai.meta.com/llama/use-policy.

Llama 2 is licensed under the LLAMA 2 Community License, Copyright (c) Meta Platforms, Inc. All Rights Reserved.

Phi 3 is by Microsoft Corporation, under the MIT licence.
"""  # noqa: E501
LLAMA_2 = "licensedcode/data/licenses/llama-2-license-2023.LICENSE"  # In ScanCode's collection.
# As a share of a token's root mean square. Rounding all dimensions coarsely keeps cosines far
# better than rounding fewer of them finely.
STEP = 0.45
SPREAD = 32  # Of all values together: steps are whole numbers, and a text's sums fit in 16 bits.


def rounded(exact: Array) -> dict[str, Array]:
    exact = exact * (SPREAD / exact.std())
    exact[NO_TEXT] = 0
    steps = np.maximum(np.rint(STEP * np.sqrt((exact**2).mean(1))), 1)
    levels = np.clip(np.rint(exact / steps[:, None]) + ZERO_LEVEL, 0, 15).astype(np.uint8)
    high, low = np.split(levels, 2, axis=1)
    return {"levels": high << 4 | low, "steps": steps.astype(np.uint8)}


def tokenizer_tables(model: dict[str, Any]) -> dict[str, Array]:
    tokens = model["vocab"]
    characters = [(ord(text), token) for text, token in tokens.items() if len(text) == 1]
    pairs = (merge.split(" ") for merge in model["merges"])
    merges = [(tokens[left], tokens[right], tokens[left + right]) for left, right in pairs]
    return {
        "characters": np.array(characters, np.uint32),
        "bytes": np.array([tokens[f"<0x{byte:02X}>"] for byte in range(256)], np.uint16),
        "merges": np.array(merges, np.uint16).T.copy(),
    }


def main() -> None:
    files = {file.name: file for file in distribution("wordllama").files or ()}
    weights = files["l2_supercat_256.safetensors"].read_binary()
    (exact,) = import_module("safetensors.numpy").load(weights).values()
    model = json.loads(files["l2_supercat_tokenizer_config.json"].read_binary())["model"]
    arrays = rounded(exact.astype(float)) | tokenizer_tables(model)
    np.savez_compressed(PATH, allow_pickle=False, **arrays)
    llama = Path(str(distribution("licensedcode-data").locate_file(LLAMA_2))).read_text("utf-8")
    terms = {"WordLlama": files["LICENSE"].read_text("utf-8"), "Llama 2": llama.split("---\n")[2]}
    notice = ABOUT + "".join(f"\n== {name} ==\n\n{text.strip()}\n" for name, text in terms.items())
    PATH.with_name("embedding-NOTICE").write_text(notice, encoding="utf-8")


if __name__ == "__main__":
    main()
