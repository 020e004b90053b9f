"""Let go of an upload once it has been read."""

from streamlit.runtime.scriptrunner import get_script_run_ctx


def forget_upload(file_id: str) -> None:
    """Streamlit would keep each upload until its user leaves."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]
