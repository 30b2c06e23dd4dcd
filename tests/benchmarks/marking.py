"""How long `gdssl mark` takes to grade a class on `homework`, from its start to the last file.

python -m tests.benchmarks.marking [STUDENTS]

A student skips a task one time in ten, and errs one time in four. Nearly every set of clicked
labels is different, and a slider stops near its solution. One in five hands in twice.

The peer marks a tenth of the class, one answer after another with no cache, and is scaled up.
"""

import csv
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from gdssl_core.common.cache import forget_all
from gdssl_core.lessons.catalogue import lesson_files, load_lesson
from gdssl_core.lessons.students import problem_of
from gdssl_core.scene.settings import BY_KEY
from tests.support.assignments import code_of, moodle_responses, right_answer


def near(key, text, generator):
    """A setting as another student might have reached it."""
    if key == "edits":
        return f"{generator.randrange(100)}.x_{text}"
    setting = BY_KEY[key]
    places = list(getattr(setting, "places", ()))
    if setting.parse(text) not in places:
        return text
    at = places.index(setting.parse(text))
    return setting.format(generator.choice(places[max(0, at - 1) : at + 2]))


def work_of(lesson, student, generator):
    work = {}
    for task in lesson.tasks:
        if generator.random() < 0.1:
            continue
        answer, errs = right_answer(task, student), generator.random() < 0.25
        if task.challenge:
            if errs:
                continue
            own = {key: near(key, text, generator) for key, text in answer.items()}
            answer = own if problem_of(task, student).is_met_by(own) else answer
        elif errs and task.choices:
            answer = generator.randint(1, len(task.choices))
        elif errs and task.assigned.number:
            answer = f"{generator.random():.2f}"
        work[task.title] = answer
    return work


def plain_grade(lesson, student, work):
    grade = 0
    for task in lesson.tasks:
        if (answer := work.get(task.title)) is None:
            continue
        forget_all()
        problem, number = problem_of(task, student), task.assigned.number
        if task.challenge:
            is_right = problem.is_met_by(answer)
        elif task.choices:
            is_right = answer - 1 in problem.right_choices()
        else:
            is_right = bool(number) and number.accepts(answer, problem.scenes(problem.link(True)))
        grade += task.assigned.points * is_right
    return grade


def main(size=300):
    lesson, generator = load_lesson(lesson_files()["homework"]), random.Random(0)
    work = {n: work_of(lesson, f"s{n:03}", generator) for n in range(size)}
    attempts = [(n, code_of(f"s{n:03}", work[n], lesson, changed=2)) for n in work]
    attempts += [(n, code_of(f"s{n:03}", {}, lesson)) for n in range(0, size, 5)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "class.csv").write_text(moodle_responses(attempts), encoding="utf-8")
        words = [sys.executable, "-m", "gdssl_core", "mark", f"{folder}/class.csv"]
        words += ["--assignment", "homework", "--output", f"{folder}/marks.csv"]
        start = time.perf_counter()
        subprocess.run([*words, "--moodle", f"{folder}/moodle.csv"], check=True)
        seconds = time.perf_counter() - start
        with open(f"{folder}/marks.csv", encoding="utf-8-sig", newline="") as marks:
            grades = [float(row["grade"]) for row in csv.DictReader(marks)]
    start = time.perf_counter()
    plain = [plain_grade(lesson, f"s{n:03}", work[n]) for n in range(0, size, 10)]
    peer = (time.perf_counter() - start) * size / len(plain)
    assert plain == grades[::10]
    print(f"{size} students: {seconds:.1f} s. The peer: {peer:.1f} s. Ratio: {seconds / peer:.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
