"""Upload files in a dialog, and name the files that are downloaded."""

import re
from dataclasses import dataclass

import streamlit as st

from explorer.ui.runtime.rerun_queue import move_to_slow_queue
from explorer.ui.runtime.uploads import forget_upload
from explorer.ui.session import Session


@dataclass
class _Uploads:
    count: int = 0


def new_uploads(session: Session, label: str, many: bool) -> list[tuple[str, bytes]]:
    """Draw a picker, and return the name and content of each file once. The caller reruns."""
    uploads = session.view(_Uploads)
    key = f"course-upload-{many}-{uploads.count}"
    picked = st.file_uploader(label, key=key, accept_multiple_files=many)
    files = picked if isinstance(picked, list) else [picked] if picked else []
    if files:
        move_to_slow_queue()
        uploads.count += 1  # a new, empty picker, so that the same file can come again
    for file in files:
        forget_upload(file.file_id)
    return [(file.name, file.getvalue()) for file in files]


def file_name(words: str, ending: str) -> str:
    """Make a file name that is valid on every system and needs no quotes in a shell."""
    stem = "-".join(re.findall(r"\w+", words))[:60]
    return f"{stem or 'my'}.{ending}"
