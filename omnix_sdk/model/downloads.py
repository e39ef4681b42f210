"""What a Hub repository will cost and require, said before any weights are fetched."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from huggingface_hub import HfApi, errors, try_to_load_from_cache
from huggingface_hub.hf_api import RepoFile

from omnix_sdk.errors import OmniXError, one_line

LICENCES = {
    "black-forest-labs/FLUX.1-dev": "Its licence, the FLUX.1 [dev] Non-Commercial License, allows "
    "no commercial use of the model."
}
# The weights that we read. A repository may also hold variants and a single-file copy.
WEIGHTS = re.compile(
    r".+/(diffusion_pytorch_model|model|pytorch_lora_weights)(-\d+-of-\d+)?\.safetensors"
)


def describe(repository: str) -> str:
    """Check that the repository can be read, and say how much of it is yet to download."""
    with explained(repository):
        HfApi().auth_check(repository)
    return f"access granted. {notice(repository)}"


def notice(repository: str) -> str:
    with explained(repository):
        files = [
            x for x in HfApi().list_repo_tree(repository, recursive=True) if isinstance(x, RepoFile)
        ]
    wanted = [x for x in files if WEIGHTS.fullmatch(x.path)]
    missing = sum(x.size for x in wanted if not is_cached(repository, x.path))
    total = sum(x.size for x in wanted)
    licence = LICENCES.get(repository, "")
    return f"{_size(missing)} of its {_size(total)} are yet to download. {licence}".strip()


def is_cached(repository: str, name: str) -> bool:
    return isinstance(try_to_load_from_cache(repository, name), str)


@contextmanager
def explained(repository: str) -> Iterator[None]:
    try:
        yield
    except errors.GatedRepoError as error:
        raise OmniXError(
            f"{repository} is gated. 1. Sign in at https://huggingface.co/{repository} and accept "
            "its licence. 2. Make a read token at https://huggingface.co/settings/tokens. 3. Run "
            f"`hf auth login` with it, or set HF_TOKEN. {LICENCES.get(repository, '')}".strip()
        ) from error
    except (errors.RepositoryNotFoundError, errors.HFValidationError) as error:
        raise OmniXError(
            f"{repository} is neither a folder nor a Hub repository that you can read. "
            "Check the name, or run `hf auth login` if it is private."
        ) from error
    except Exception as error:  # The HTTP and Xet clients share no narrower base class.
        raise OmniXError(
            f"Cannot download {repository}. Check the connection and free disk space, or give "
            f"a local folder. ({one_line(error)})"
        ) from error


def _size(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{count / 1e6:.0f} MB"
