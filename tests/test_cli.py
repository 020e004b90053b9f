import socket
import subprocess
import sys


def run(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=60)


def test_the_api_loads_neither_streamlit_nor_the_slow_libraries():
    heavy = "{'streamlit', 'sklearn', 'scipy', 'plotly'}"
    assert (
        run("-c", f"import sys; from explorer import *; print({heavy} & set(sys.modules))").stdout
        == "set()\n"
    )


def test_a_missing_file_is_a_message():
    result = run("-m", "explorer", "nowhere.csv")
    assert result.returncode == 2
    assert result.stderr.startswith("bayes-explorer: “nowhere.csv” cannot be opened")


def test_a_busy_port_is_a_message():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        result = run("-m", "explorer", "--port", str(busy.getsockname()[1]))
    assert "Try another --port" in result.stderr


def test_a_damaged_course_is_a_message(tmp_path):
    (tmp_path / "cut.course.json").write_text('{"format": "bayes-explorer course", "ver')
    result = run("-m", "explorer", str(tmp_path / "cut.course.json"))
    assert result.stderr.startswith("bayes-explorer: This course is cut off or altered")
