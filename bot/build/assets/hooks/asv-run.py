"""Runs asv briefly in this environment, on a checkout that has no branch. Its settings file comes before its options."""
import os
import sys

os.environ["HOME"] = sys.prefix  # where asv keeps its description of the machine

from asv import commands, config

load = config.Config.load


def load_without_branches(path: str) -> config.Config:
    settings = load(path)
    settings.branches = ["HEAD"]
    return settings


def call(*words: str) -> int:
    arguments = commands.make_argparser()[0].parse_args(words)
    return arguments.func(arguments) or 0


config.Config.load = load_without_branches
path = os.path.abspath(sys.argv[1])
os.chdir(os.path.dirname(path))
call("machine", "--yes", "--config", path)
sys.exit(call("run", "--config", path, "--python=same", "--set-commit-hash=HEAD", "--record-samples", *sys.argv[2:]))
