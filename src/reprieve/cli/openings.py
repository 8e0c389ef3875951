"""Rank every first guess by its exact cost."""

import argparse

from reprieve.cli import options, output
from reprieve.first_guesses import Opening, rank_tasks
from reprieve.task import Task, tasks_for


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_length(parser)
    options.add_position(parser)
    options.add_output(parser)
    options.add_words(parser)
    options.add_search(parser)


def run(args: argparse.Namespace) -> int:
    goal, limits, words = options.goal(args), options.limits(args), options.words(args)
    tasks = tasks_for(words, goal, args.length, args.board, args.missed)
    wide = len(f"{10 * max(sum(task.weights) for task in tasks):,}")
    scores = output.score_columns(goal.objective, wide)
    table = output.Table({"length": 2, "letter": 1, **scores, "behind": wide, "proved": 3})
    results = []
    with output.progress(args.quiet) as progress:
        rankings = rank_tasks(tasks, words, options.less_resident(args, limits), progress)
        for task, ranking in zip(tasks, rankings, strict=True):
            letters = [output.fields(opening, "letter cost lower proved") for opening in ranking]
            results.append({"length": task.length, "letters": letters})
            if not args.json:
                _print_rows(table, task, ranking)
    if args.json:
        output.print_json({"results": results})
    return 0


def _print_rows(table: output.Table, task: Task, ranking: list[Opening]) -> None:
    objective, weight = task.goal.objective, sum(task.weights)
    for opening in ranking:
        scores = output.score_cells(objective, opening.cost, weight)
        proof = output.proof_cell(objective, opening.cost, opening.lower, weight)
        table.row(task.length, opening.letter, *scores, opening.cost - ranking[0].cost, proof)
