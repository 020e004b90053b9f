"""The CPU time to mark a class: eight questions with variants, answered well and badly."""

from dataclasses import replace
from time import process_time

from benchmarks.measure import report
from explorer.lesson.gradebook import gradebook
from explorer.lesson.papers import Marker
from explorer.storage.hand_in_files import File, collected, hand_ins_among
from explorer.tables.files.writing import to_csv
from tests.classes import homework, moodle_zip

GOAL = "at most 1.3"


def main():
    for students, variants, goal in [(30, True, GOAL), (30, False, ""), (120, True, "")]:
        course = homework(variants)
        archive = File.of("class.zip", moodle_zip(course, students))
        start = process_time()
        hand_ins, _left_out = collected({}, hand_ins_among([archive]))
        marker = Marker(course)
        papers, _others = marker.results(hand_ins)
        to_csv(gradebook(course, papers))
        seconds = process_time() - start
        assert len(papers) == students and not any(paper.outdated for paper in papers)
        kind = "with variants" if variants else "no variants"
        report(f"{students} hand-ins of 8 questions, {kind} (s of CPU)", f"{seconds:.2f}", goal)
    start = process_time()
    assert marker.is_for(replace(course), "en")
    marker.results(hand_ins)
    report("the same 120 on a rerun (s of CPU)", f"{process_time() - start:.3f}")
