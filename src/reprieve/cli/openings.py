"""Rank every first guess by its exact cost."""

import argparse

from reprieve.cli import options, output
from reprieve.first_guesses import Opening, rank_tasks
from reprieve.task import by_length, tasks_for


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_length(parser)
    options.add_position(parser)
    options.add_output(parser)
    options.add_words(parser)
    options.add_search(parser)


def run(args: argparse.Namespace) -> int:
    goal, limits, words = options.goal(args), options.limits(args), options.words(args)
    tasks = tasks_for(words, goal, args.length, args.board, args.missed)
    weights = list(map(sum, by_length(tasks, (sum(task.weights) for task in tasks))))
    wide = len(f"{10 * max(weights):,}")
    scores = output.score_columns(goal.objective, wide)
    table = output.Table({"length": 2, "letter": 1, **scores, "behind": wide, "proved": 3})
    results = []
    with output.progress(args.quiet) as progress:
        rankings = rank_tasks(tasks, words, options.less_resident(args, limits), progress)
        for weight, ranking in zip(weights, rankings, strict=True):
            letters = [output.fields(opening, "letter cost lower proved") for opening in ranking]
            results.append({"length": ranking[0].length, "letters": letters})
            if not args.json:
                _print_rows(table, ranking, goal.objective, weight)
    if args.json:
        output.print_json({"results": results})
    return 0


def _print_rows(table: output.Table, ranking: list[Opening], objective: str, weight: int) -> None:
    for opening in ranking:
        scores = output.score_cells(objective, opening.cost, weight)
        proof = output.proof_cell(objective, opening.cost, opening.lower, weight)
        table.row(opening.length, opening.letter, *scores, opening.cost - ranking[0].cost, proof)
