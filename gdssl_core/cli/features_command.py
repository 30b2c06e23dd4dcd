"""`gdssl features`: from images to a data set with two views."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gdssl_core.common.errors import InputError
from gdssl_core.common.validation import check_count
from gdssl_core.datasets import cifar
from gdssl_core.datasets.images.collections import open_collection
from gdssl_core.datasets.images.extract import write_features
from gdssl_core.datasets.images.pretrained import LEARNER, TEACHER, Network


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "images",
        help="a folder or zip with one folder per class, the official cifar-100-binary.tar.gz, "
        "or the word cifar100 to fetch that and give the app its CIFAR-100",
    )
    parser.add_argument("--output", type=Path, help="FILE.npz, to open on the app's Upload page")
    for role, usual in {"learner": LEARNER, "teacher": TEACHER}.items():
        parser.add_argument(f"--{role}", default=usual.name, help="default: %(default)s")
        parser.add_argument(
            f"--{role}-size", type=int, default=usual.side, help="in pixels (default: %(default)s)"
        )


def run(arguments: Namespace) -> None:
    learner = Network(
        arguments.learner, check_count("--learner-size", arguments.learner_size, low=16)
    )
    teacher = Network(
        arguments.teacher, check_count("--teacher-size", arguments.teacher_size, low=16)
    )
    output, for_app = arguments.output, arguments.images == "cifar100"
    if output is None:
        # The app names these two networks beside every CIFAR-100 figure.
        if not for_app or (learner, teacher) != (LEARNER, TEACHER):
            raise InputError("Give --output FILE.npz.")
        output = cifar.features_path()
    collection = open_collection(cifar.images_path() if for_app else Path(arguments.images))
    write_features(collection, learner, teacher, output)
    counts = f"{len(collection.truth):,} images in {len(collection.class_names)} classes"
    print(f"Wrote {output}: {counts}.", file=sys.stderr)
