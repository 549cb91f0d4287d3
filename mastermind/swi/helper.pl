/*  The helper process, which is `mastermind prolog --serve`. It is sent a question with its terms, one a
    line, and replies with one term a line. One that has finished is kept for the next question.
*/
:- module(mastermind_helper, [ask_helper/3, helper_is_ready/1, helper_reply/2, release_helper/2]).

:- use_module(library(clpfd), [op(_, _, _)]).
:- use_module(library(process)).

:- dynamic idle/1, command/2.
:- multifile prolog:error_message//1.

ask_helper(Question, Terms, Helper) :-
    ( retract(idle(Helper)) -> true ; start(Helper) ),
    Helper = helper(_, To, _),
    copy_term_nat([Question|Terms], Named),
    numbervars(Named, 0, _),
    append(Named, [end], Lines),
    catch((maplist(send(To), Lines), flush_output(To)), Error, (stop(Helper), failed_to_send(Error))).

send(To, Term) :-
    write_term(To, Term, [quoted(true), numbervars(true), module(mastermind_helper), fullstop(true), nl(true)]).

failed_to_send(error(io_error(_, _), _)) :- !, died.
failed_to_send(Ball) :- throw(Ball).

%   It is detached, so that Ctrl-C reaches only Prolog. It ends by itself once its input is closed.

start(helper(Process, To, From)) :-
    ( command(Program, Arguments) -> true ; installed(Program), Arguments = [] ),
    append(Arguments, [prolog, '--serve'], All),
    process_create(Program, All, [stdin(pipe(To)), stdout(pipe(From)), process(Process), detached(true)]),
    set_stream(To, encoding(utf8)).

%   In the environment that holds this file, or else on the PATH.

installed(Program) :-
    module_property(mastermind_helper, file(Here)),
    Options = [relative_to(Here), access(execute), file_errors(fail)],
    ( absolute_file_name('../../../../../bin/mastermind', Program, Options) -> true ; Program = path(mastermind) ).

helper_is_ready(helper(_, _, From)) :-
    wait_for_input([From], [_], 0).

helper_reply(helper(_, _, From), Reply) :-
    catch(read_term(From, Term, []), error(syntax_error(_), _), died),
    (   Term == end_of_file -> died
    ;   Term = error(Message) -> throw(error(mastermind_error(Message), _))
    ;   Reply = Term
    ).

died :- throw(error(mastermind_error('the helper process has died'), _)).

%   One that may still be searching is stopped.

release_helper(Helper, How) :-
    ( How == exit, \+ idle(_) -> assertz(idle(Helper)) ; stop(Helper) ).

stop(helper(Process, To, From)) :-
    catch(process_kill(Process, kill), error(existence_error(_, _), _), true),
    process_wait(Process, _),
    close(To, [force(true)]),
    close(From, [force(true)]).

:- at_halt(forall(retract(idle(Helper)), stop(Helper))).

prolog:error_message(mastermind_error(Message)) --> ['mastermind: ~w'-[Message]].
