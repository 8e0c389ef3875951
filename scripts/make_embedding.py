"""Copy the embedding that the advisor reads clues by from the package WordLlama.

    uv run --with wordllama==0.4.0.post1,licensedcode-data==33.0.0 python scripts/make_embedding.py

The package itself would need a compiler on ARM Linux and from Python 3.14 on.
"""

import lzma
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path

import numpy as np

from reprieve.guessers.advisor.preparation import TOKENIZER, VECTORS

ABOUT = """\
embedding.npy and embedding-tokens.json.xz are the model l2_supercat of WordLlama 0.4.0.post1, by
Lee Miller, with its 256 dimensions rounded to bytes. Its author trained it from the token
embeddings of several language models that share the vocabulary of Llama 2, among them Llama 2 70B
and Phi 3 medium. So it is passed on under the terms of Llama 2 too, which are below, and
whose Acceptable Use Policy is at https://ai.meta.com/llama/use-policy.

Llama 2 is licensed under the LLAMA 2 Community License, Copyright (c) Meta Platforms, Inc. All Rights Reserved.

Phi 3 is by Microsoft Corporation, under the MIT licence.
"""  # noqa: E501
LLAMA_2 = "licensedcode/data/licenses/llama-2-license-2023.LICENSE"  # In ScanCode's collection.


def main() -> None:
    files = {file.name: file for file in distribution("wordllama").files or ()}
    weights = files["l2_supercat_256.safetensors"].read_binary()
    (exact,) = import_module("safetensors.numpy").load(weights).values()
    exact = exact.astype(np.float32)
    # Whole numbers add up to the same on every machine. Token 0 stands for no text.
    vectors = np.clip(np.rint(exact * (32 / float(exact.std()))), -127, 127).astype(np.int8)
    vectors[0] = 0
    np.save(VECTORS, vectors)
    TOKENIZER.write_bytes(lzma.compress(files["l2_supercat_tokenizer_config.json"].read_binary()))
    llama = Path(str(distribution("licensedcode-data").locate_file(LLAMA_2))).read_text("utf-8")
    terms = {"WordLlama": files["LICENSE"].read_text("utf-8"), "Llama 2": llama.split("---\n")[2]}
    notice = ABOUT + "".join(f"\n== {name} ==\n\n{text.strip()}\n" for name, text in terms.items())
    VECTORS.with_name("embedding-NOTICE").write_text(notice, encoding="utf-8")


if __name__ == "__main__":
    main()
