from unoserver.refusals import NotFound, Refusal


class NoSuchTournament(NotFound):
    detail = "There is no such tournament, or it is private and the invite code is not its own."


class TournamentFull(Refusal):
    code = "tournament_full"
    detail = "This tournament has as many entrants as it can take."


class TournamentClosed(Refusal):
    code = "tournament_closed"
    detail = "This tournament is over."


class TournamentAlreadyStarted(Refusal):
    code = "tournament_already_started"
    detail = "This tournament has already started."
