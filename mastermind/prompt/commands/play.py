"""The commands that start, save and leave a game."""

from typing import NoReturn

from mastermind.prolog.registry import BUILTINS
from mastermind.prolog.terms import Term
from mastermind.prompt.commands.registration import command, path_of
from mastermind.prompt.session import Halt, Session
from mastermind.prompt.steps.playing import give_up
from mastermind.prompt.steps.setup import restart


@command("restart/0", "play", "restart.", "starts the game again")
def _restart(session: Session) -> None:
    session.perform(restart)


@command("save/1", "play", "save('game.pl').", "writes the game to a file", waits_for_user=True)
def _save(session: Session, name: Term) -> None:
    session.saver.save(path_of(name), session.state)


@command("consult/1", "play", "consult('rules.pl').", "loads your own rules")
def _consult(session: Session, name: Term) -> None:
    session.consult(path_of(name))


@command("start/0", "play", "start.", "opens the menu, to play either role", waits_for_user=True)
def _start(session: Session) -> None:
    session.open_menu()


@command(
    "retry/0", "play", "retry.", "after a game, plays on from before its costliest move", waits_for_user=True
)
def _retry(session: Session) -> None:
    session.retry()


@command("quit/0", "play", "quit.", "gives up the game")
def _quit(session: Session) -> None:
    session.perform(give_up)


@command("halt/0", "play", "halt.", "leaves the program, as Ctrl-D does")
def _halt(session: Session) -> NoReturn:
    raise Halt


for alias, name in (("menu", "start"), ("resign", "quit"), ("exit", "halt")):
    BUILTINS[alias, 0] = BUILTINS[name, 0]
