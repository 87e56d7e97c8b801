// Generated from the strict schema by scripts/client-types.

/**
 * A later release may add types. Skip those that you do not know.
 */
export type Event =
  | GameCreatedEvent
  | PlayerJoinedEvent
  | EntropyAddedEvent
  | EntropyPromisedEvent
  | TableClosedEvent
  | PlayerLeftEvent
  | PlayerInvitedEvent
  | InvitationDeclinedEvent
  | InvitationWithdrawnEvent
  | BotAddedEvent
  | BotRemovedEvent
  | GameCancelledEvent
  | GameStartedEvent
  | DrewForDealerEvent
  | RoundStartedEvent
  | HandReceivedEvent
  | CardReturnedEvent
  | CardTurnedEvent
  | ColorChosenEvent
  | CardPlayedEvent
  | CardsDrawnEvent
  | PileReshuffledEvent
  | TurnPassedEvent
  | TurnSkippedEvent
  | TurnTimedOutEvent
  | ExtraTurnEvent
  | DirectionChangedEvent
  | HandsSwappedEvent
  | HandsShuffledEvent
  | HandsPassedEvent
  | JumpedInEvent
  | DrawPendingEvent
  | DrawDroppedEvent
  | HandShownEvent
  | ChallengeDecidedEvent
  | UnoCalledEvent
  | UnoWindowOpenedEvent
  | UnoCaughtEvent
  | UnoWindowClosedEvent
  | PlayerResignedEvent
  | PlayerAwayEvent
  | PlayerBackEvent
  | VacationStartedEvent
  | VacationEndedEvent
  | OutageEvent
  | TimeLimitExtendedEvent
  | ClockSetBackEvent
  | ForcedMovesSetEvent
  | RoundEndedEvent
  | GameEndedEvent;
/**
 * A move of any kind with its seat, its maker and its time, as it is hashed.
 */
export type Command =
  | JoinCommand
  | AddEntropyCommand
  | PromiseEntropyCommand
  | InviteCommand
  | WithdrawCommand
  | AddBotCommand
  | RemoveBotCommand
  | RemovePlayerCommand
  | LeaveCommand
  | StartCommand
  | CancelCommand
  | PlayCommand
  | DrawCommand
  | PassCommand
  | AcceptDrawCommand
  | ChallengeCommand
  | ChooseColorCommand
  | CallUnoCommand
  | CatchUnoCommand
  | ResignCommand
  | ComeBackCommand
  | TimeoutCommand
  | CloseUnoWindowCommand
  | TimeLimitCommand
  | StartVacationCommand
  | EndVacationCommand
  | SetForcedMovesCommand
  | CreateCommand
  | DeclineCommand
  | ExpireCommand
  | CloseTableCommand
  | DealCommand
  | OutageCommand
  | ExtendTimeLimitCommand
  | ClockSetBackCommand
  | StopCommand;
export type CardName =
  | "red-0"
  | "red-1"
  | "red-2"
  | "red-3"
  | "red-4"
  | "red-5"
  | "red-6"
  | "red-7"
  | "red-8"
  | "red-9"
  | "red-skip"
  | "red-reverse"
  | "red-draw2"
  | "yellow-0"
  | "yellow-1"
  | "yellow-2"
  | "yellow-3"
  | "yellow-4"
  | "yellow-5"
  | "yellow-6"
  | "yellow-7"
  | "yellow-8"
  | "yellow-9"
  | "yellow-skip"
  | "yellow-reverse"
  | "yellow-draw2"
  | "green-0"
  | "green-1"
  | "green-2"
  | "green-3"
  | "green-4"
  | "green-5"
  | "green-6"
  | "green-7"
  | "green-8"
  | "green-9"
  | "green-skip"
  | "green-reverse"
  | "green-draw2"
  | "blue-0"
  | "blue-1"
  | "blue-2"
  | "blue-3"
  | "blue-4"
  | "blue-5"
  | "blue-6"
  | "blue-7"
  | "blue-8"
  | "blue-9"
  | "blue-skip"
  | "blue-reverse"
  | "blue-draw2"
  | "wild"
  | "wild-draw4"
  | "wild-swap"
  | "wild-shuffle"
  | "wild-custom-1"
  | "wild-custom-2"
  | "wild-custom-3"
  | "wild-custom-4";
export type Color = "red" | "yellow" | "green" | "blue";
/**
 * A move that was made at the table.
 */
export type PastMove =
  | PlayPastMove
  | DrawPastMove
  | PassPastMove
  | AcceptDrawPastMove
  | ChallengePastMove
  | ChooseColorPastMove
  | CallUnoPastMove
  | CatchUnoPastMove
  | ResignPastMove
  | ComeBackPastMove
  | TimeoutPastMove
  | CloseUnoWindowPastMove
  | TimeLimitPastMove;
/**
 * Any item of `me.legal_moves` can be posted as it is.
 */
export type Move =
  | PlayMove
  | DrawMove
  | PassMove
  | AcceptDrawMove
  | ChallengeMove
  | ChooseColorMove
  | CallUnoMove
  | CatchUnoMove
  | ResignMove
  | ComeBackMove;
export type ErrorCode =
  | "already_on_vacation"
  | "banned"
  | "bluff_not_allowed"
  | "card_does_not_match"
  | "card_not_in_hand"
  | "catch_too_early"
  | "entropy_already_added"
  | "entropy_not_promised"
  | "game_already_started"
  | "game_full"
  | "game_not_active"
  | "game_not_over"
  | "idempotency_key_reused"
  | "identity_taken"
  | "invalid_request"
  | "invalid_target"
  | "limit_reached"
  | "method_not_allowed"
  | "must_play_drawn"
  | "no_uno_window"
  | "not_allowed"
  | "not_authenticated"
  | "not_enough_players"
  | "not_found"
  | "not_in_log"
  | "not_seated"
  | "not_your_turn"
  | "on_vacation"
  | "only_drawn_card"
  | "proof_needed"
  | "rate_limited"
  | "request_timeout"
  | "seat_away"
  | "server_error"
  | "stale_state"
  | "too_large"
  | "tournament_already_started"
  | "tournament_closed"
  | "tournament_full"
  | "unavailable"
  | "username_taken"
  | "wrong_phase";
/**
 * A command, with the `seq` of the first event that it made.
 */
export type RecordedMove =
  | JoinRecordedMove
  | AddEntropyRecordedMove
  | PromiseEntropyRecordedMove
  | InviteRecordedMove
  | WithdrawRecordedMove
  | AddBotRecordedMove
  | RemoveBotRecordedMove
  | RemovePlayerRecordedMove
  | LeaveRecordedMove
  | StartRecordedMove
  | CancelRecordedMove
  | PlayRecordedMove
  | DrawRecordedMove
  | PassRecordedMove
  | AcceptDrawRecordedMove
  | ChallengeRecordedMove
  | ChooseColorRecordedMove
  | CallUnoRecordedMove
  | CatchUnoRecordedMove
  | ResignRecordedMove
  | ComeBackRecordedMove
  | TimeoutRecordedMove
  | CloseUnoWindowRecordedMove
  | TimeLimitRecordedMove
  | StartVacationRecordedMove
  | EndVacationRecordedMove
  | SetForcedMovesRecordedMove
  | CreateRecordedMove
  | DeclineRecordedMove
  | ExpireRecordedMove
  | CloseTableRecordedMove
  | DealRecordedMove
  | OutageRecordedMove
  | ExtendTimeLimitRecordedMove
  | ClockSetBackRecordedMove
  | StopRecordedMove;
/**
 * An event with all that was private.
 */
export type RecordedEvent =
  | GameCreatedRecordedEvent
  | PlayerJoinedRecordedEvent
  | EntropyAddedRecordedEvent
  | EntropyPromisedRecordedEvent
  | TableClosedRecordedEvent
  | PlayerLeftRecordedEvent
  | PlayerInvitedRecordedEvent
  | InvitationDeclinedRecordedEvent
  | InvitationWithdrawnRecordedEvent
  | BotAddedRecordedEvent
  | BotRemovedRecordedEvent
  | GameCancelledRecordedEvent
  | GameStartedRecordedEvent
  | DrewForDealerRecordedEvent
  | RoundStartedRecordedEvent
  | HandReceivedRecordedEvent
  | CardReturnedRecordedEvent
  | CardTurnedRecordedEvent
  | ColorChosenRecordedEvent
  | CardPlayedRecordedEvent
  | CardsDrawnRecordedEvent
  | PileReshuffledRecordedEvent
  | TurnPassedRecordedEvent
  | TurnSkippedRecordedEvent
  | TurnTimedOutRecordedEvent
  | ExtraTurnRecordedEvent
  | DirectionChangedRecordedEvent
  | HandsSwappedRecordedEvent
  | HandsShuffledRecordedEvent
  | HandsPassedRecordedEvent
  | JumpedInRecordedEvent
  | DrawPendingRecordedEvent
  | DrawDroppedRecordedEvent
  | HandShownRecordedEvent
  | ChallengeDecidedRecordedEvent
  | UnoCalledRecordedEvent
  | UnoWindowOpenedRecordedEvent
  | UnoCaughtRecordedEvent
  | UnoWindowClosedRecordedEvent
  | PlayerResignedRecordedEvent
  | PlayerAwayRecordedEvent
  | PlayerBackRecordedEvent
  | VacationStartedRecordedEvent
  | VacationEndedRecordedEvent
  | OutageRecordedEvent
  | TimeLimitExtendedRecordedEvent
  | ClockSetBackRecordedEvent
  | ForcedMovesSetRecordedEvent
  | RoundEndedRecordedEvent
  | GameEndedRecordedEvent;

export interface Api {
  routes: Routes;
  problem: Problem;
}
export interface Routes {
  /**
   * Read what has happened
   */
  "GET /games/{game_id}/events": {
    path: {
      game_id: string;
    };
    query?: {
      /**
       * The last `seq` that you have.
       */
      after?: number;
      /**
       * `game` adds the Game at `seq`, and `proof` what each event's hash covers. For both, send `game,proof`.
       */
      include?: string;
      limit?: number;
      /**
       * If there is nothing new, seconds to wait for something.
       */
      wait?: number;
    };
    answer: EventPage;
  };
  /**
   * Hear of what happens, as it happens
   */
  "GET /games/{game_id}/stream": {
    path: {
      game_id: string;
    };
    query?: {
      /**
       * The last `seq` that you have.
       */
      after?: number;
      /**
       * `game` adds the Game at `seq`, and `proof` what each event's hash covers. For both, send `game,proof`.
       */
      include?: string;
    };
  };
  /**
   * Read a game
   */
  "GET /games/{game_id}": {
    path: {
      game_id: string;
    };
    answer: Game;
  };
  /**
   * Read the moves made so far, the oldest first
   */
  "GET /games/{game_id}/moves": {
    path: {
      game_id: string;
    };
    query?: {
      /**
       * The `next_cursor` of the page before.
       */
      cursor?: string;
      limit?: number;
    };
    answer: MovePage;
  };
  /**
   * Make a move
   */
  "POST /games/{game_id}/moves": {
    path: {
      game_id: string;
    };
    body: Move;
    answer: MoveResult;
  };
  /**
   * Wait on all my games at once
   */
  "GET /me/changes": {
    query?: {
      /**
       * The `cursor` of the answer before.
       */
      cursor?: string;
      /**
       * `games` adds each whole Game.
       */
      include?: string;
      /**
       * If there is nothing new, seconds to wait for something.
       */
      wait?: number;
    };
    answer: Changes;
  };
  /**
   * Hear of changes to all my games, as they happen
   */
  "GET /me/stream": {
    query?: {
      /**
       * The `cursor` of the answer before.
       */
      cursor?: string;
      /**
       * `games` adds each whole Game.
       */
      include?: string;
    };
  };
  /**
   * Read my account
   */
  "GET /me": {
    answer: Account;
  };
  /**
   * Change my name, password, email address, or who may invite me
   */
  "PATCH /me": {
    body?: AccountChange;
    answer: Account;
  };
  /**
   * Delete my account
   */
  "DELETE /me": {
    answer: null;
  };
  /**
   * List the devices that I am signed in on
   */
  "GET /me/devices": {
    query?: {
      /**
       * The `next_cursor` of the page before.
       */
      cursor?: string;
      limit?: number;
    };
    answer: DeviceList;
  };
  /**
   * Make a token for a bot or an auditor
   */
  "POST /me/devices": {
    body: NewDevice;
    answer: LentToken;
  };
  /**
   * Sign a device out
   */
  "DELETE /me/devices/{device_id}": {
    path: {
      device_id: string;
    };
    answer: null;
  };
  /**
   * Sign every other device out
   */
  "DELETE /me/other-devices": {
    answer: null;
  };
  /**
   * List the providers that I have linked
   */
  "GET /me/identities": {
    answer: IdentityList;
  };
  /**
   * Link a provider to my account
   */
  "POST /me/identities": {
    body: NewIdentity;
    answer: Identity;
  };
  /**
   * Unlink a provider
   */
  "DELETE /me/identities": {
    query: {
      provider: string;
    };
    answer: null;
  };
  /**
   * See what this server offers besides passwords
   */
  "GET /sign-in-methods": {
    answer: SignInMethods;
    open: true;
  };
  /**
   * Find a provider's sign-in page
   */
  "GET /sign-in-methods/{provider}": {
    path: {
      provider: string;
    };
    answer: ProviderPage;
    open: true;
  };
  /**
   * See my ways in, and whether this token needs proof
   */
  "GET /me/proof": {
    answer: WaysIn;
  };
  /**
   * Prove that the account is mine
   */
  "POST /me/proof": {
    body?: NewProof;
    answer: null;
  };
  /**
   * Ask to start over, having lost every way in
   */
  "POST /me/start-over": {
    answer: WaysIn;
  };
  /**
   * Withdraw the request to start over
   */
  "DELETE /me/start-over": {
    answer: null;
  };
  /**
   * Cancel a device's request to start over
   */
  "POST /start-over-cancellations": {
    body: StartOverCancellation;
    answer: null;
    open: true;
  };
  /**
   * See whether I have a recovery code
   */
  "GET /me/recovery-code": {
    answer: RecoveryCodeStatus;
  };
  /**
   * Make a recovery code
   */
  "POST /me/recovery-code": {
    body?: NewRecoveryCode;
    answer: RecoveryCode;
  };
  /**
   * Have a recovery code mailed
   */
  "POST /password-resets": {
    body: PasswordReset;
    answer: null;
    open: true;
  };
  /**
   * Confirm an email address
   */
  "POST /email-confirmations": {
    body: EmailConfirmation;
    answer: null;
    open: true;
  };
  /**
   * Get back the tokens in this browser's cookie
   */
  "POST /sessions": {
    answer: SessionList;
    open: true;
  };
  /**
   * Keep this browser's tokens in a cookie
   */
  "PUT /sessions": {
    body: KeptSessions;
    answer: null;
    open: true;
  };
  /**
   * Find a player by name
   */
  "GET /players": {
    query: {
      /**
       * The whole name, in any letter case.
       */
      username: string;
    };
    answer: Player;
  };
  /**
   * Sign up
   */
  "POST /players": {
    body?: NewPlayer;
    answer: SignedIn;
    open: true;
  };
  /**
   * Sign in on a device
   */
  "POST /tokens": {
    body?: Credentials;
    answer: SignedIn;
    open: true;
  };
  /**
   * List the players whom I have blocked
   */
  "GET /me/blocks": {
    query?: {
      /**
       * The `next_cursor` of the page before.
       */
      cursor?: string;
      limit?: number;
    };
    answer: BlockPage;
  };
  /**
   * Block a player
   */
  "PUT /me/blocks/{player_id}": {
    path: {
      player_id: string;
    };
    answer: null;
  };
  /**
   * Unblock a player
   */
  "DELETE /me/blocks/{player_id}": {
    path: {
      player_id: string;
    };
    answer: null;
  };
  /**
   * Read my inbox, the newest first
   */
  "GET /me/inbox": {
    query?: {
      /**
       * The `next_cursor` of the page before.
       */
      cursor?: string;
      limit?: number;
      unread?: boolean;
    };
    answer: NoticePage;
  };
  /**
   * Mark notices as read
   */
  "POST /me/inbox/read": {
    body: NoticeIds;
    answer: null;
  };
  /**
   * See whether my notices are mailed
   */
  "GET /me/mail": {
    answer: MailSubscription;
  };
  /**
   * Have my notices mailed
   */
  "PUT /me/mail": {
    body?: NewMailSubscription;
    answer: MailSubscription;
  };
  /**
   * Stop mailing my notices
   */
  "DELETE /me/mail": {
    answer: null;
  };
  /**
   * See how this device's pushes are faring
   */
  "GET /me/push": {
    answer: PushTarget;
  };
  /**
   * Say where this device's pushes go
   */
  "PUT /me/push": {
    body: NewPushTarget;
    answer: PushTarget;
  };
  /**
   * Stop this device's pushes
   */
  "DELETE /me/push": {
    answer: null;
  };
  /**
   * See how this server can reach a player
   */
  "GET /notification-options": {
    answer: NotificationOptions;
    open: true;
  };
  /**
   * See my vacation days
   */
  "GET /me/vacation": {
    answer: Vacation;
  };
  /**
   * Go on vacation, from now
   */
  "POST /me/vacation": {
    body: NewVacation;
    answer: Vacation;
  };
  /**
   * End my vacation
   */
  "DELETE /me/vacation": {
    answer: Vacation;
  };
  /**
   * Have the server move for me when I have no choice
   */
  "POST /games/{game_id}/forced-moves": {
    path: {
      game_id: string;
    };
    body: ForcedMoves;
    answer: Game;
  };
  /**
   * List rated players, the best first
   */
  "GET /leaderboard": {
    query?: {
      /**
       * The `next_cursor` of the page before.
       */
      cursor?: string;
      limit?: number;
    };
    answer: Leaderboard;
  };
  /**
   * List a player's rating after each rated game, the latest first
   */
  "GET /players/{player_id}/ratings": {
    path: {
      player_id: string;
    };
    query?: {
      /**
       * The `next_cursor` of the page before.
       */
      cursor?: string;
      limit?: number;
    };
    answer: RatingChangePage;
  };
  /**
   * List my friends, the newest first
   */
  "GET /me/friends": {
    query?: {
      /**
       * The `next_cursor` of the page before.
       */
      cursor?: string;
      limit?: number;
    };
    answer: FriendPage;
  };
  /**
   * Add a friend
   */
  "PUT /me/friends/{player_id}": {
    path: {
      player_id: string;
    };
    answer: null;
  };
  /**
   * Remove a friend
   */
  "DELETE /me/friends/{player_id}": {
    path: {
      player_id: string;
    };
    answer: null;
  };
  /**
   * List my recent opponents, the latest first
   */
  "GET /me/opponents": {
    query?: {
      /**
       * The `next_cursor` of the page before.
       */
      cursor?: string;
      limit?: number;
    };
    answer: OpponentPage;
  };
  /**
   * See a player's rating and record
   */
  "GET /players/{player_id}": {
    path: {
      player_id: string;
    };
    answer: Profile;
  };
  /**
   * Describe every option, preset, card and bot
   */
  "GET /rules": {
    answer: Catalog;
    open: true;
  };
  /**
   * Start the game, as its host
   */
  "POST /games/{game_id}/start": {
    path: {
      game_id: string;
    };
    answer: Game;
  };
  /**
   * Put a bot in the last open seat, as the host
   */
  "POST /games/{game_id}/add-bot": {
    path: {
      game_id: string;
    };
    body: NewBot;
    answer: Game;
  };
  /**
   * Open a bot's seat again, as the host
   */
  "POST /games/{game_id}/remove-bot": {
    path: {
      game_id: string;
    };
    body: BotSeat;
    answer: Game;
  };
  /**
   * Free a person's seat, as the host
   */
  "POST /games/{game_id}/remove-player": {
    path: {
      game_id: string;
    };
    body: PlayerSeat;
    answer: Game;
  };
  /**
   * Cancel the game, as its host
   */
  "POST /games/{game_id}/cancel": {
    path: {
      game_id: string;
    };
    answer: Game;
  };
  /**
   * See who has been invited
   */
  "GET /games/{game_id}/invitations": {
    path: {
      game_id: string;
    };
    query?: {
      /**
       * The `next_cursor` of the page before.
       */
      cursor?: string;
      limit?: number;
    };
    answer: InvitationList;
  };
  /**
   * Invite someone, by name or by id
   */
  "POST /games/{game_id}/invitations": {
    path: {
      game_id: string;
    };
    body?: Invitee;
    answer: Game;
  };
  /**
   * Withdraw an invitation, as the host or its sender
   */
  "DELETE /games/{game_id}/invitations/{player_id}": {
    path: {
      game_id: string;
      player_id: string;
    };
    answer: null;
  };
  /**
   * List the waiting games that I am invited to
   */
  "GET /me/invitations": {
    query?: {
      /**
       * The `next_cursor` of the page before.
       */
      cursor?: string;
      limit?: number;
    };
    answer: InviteList;
  };
  /**
   * Decline an invitation
   */
  "POST /games/{game_id}/decline": {
    path: {
      game_id: string;
    };
    answer: null;
  };
  /**
   * See what an invite code leads to
   */
  "GET /invites/{code}": {
    path: {
      code: string;
    };
    answer: Invite;
  };
  /**
   * See whether I could take a seat
   */
  "GET /games/{game_id}/join": {
    path: {
      game_id: string;
    };
    answer: Admission;
  };
  /**
   * Take a seat
   */
  "POST /games/{game_id}/join": {
    path: {
      game_id: string;
    };
    body?: Join;
    answer: Game;
  };
  /**
   * Mix randomness of my own into the deal
   */
  "POST /games/{game_id}/entropy": {
    path: {
      game_id: string;
    };
    body?: Entropy;
    answer: Game;
  };
  /**
   * Give up my seat
   */
  "POST /games/{game_id}/leave": {
    path: {
      game_id: string;
    };
    answer: Game;
  };
  /**
   * List my games, the most urgent first
   */
  "GET /games": {
    query?: {
      /**
       * The `next_cursor` of the page before.
       */
      cursor?: string;
      /**
       * Whether I host it. Only `true` lists games where I have no seat.
       */
      hosted?: boolean;
      limit?: number;
      my_turn?: boolean;
      /**
       * Another player who has a seat.
       */
      opponent?: string;
      /**
       * Finished on or after this day, UTC.
       */
      since?: string;
      /**
       * `over` is finished or cancelled.
       *
       * * `waiting` - waiting
       * * `active` - active
       * * `finished` - finished
       * * `cancelled` - cancelled
       * * `over` - over
       */
      status?: "waiting" | "active" | "finished" | "cancelled" | "over";
      /**
       * Finished on or before this day, UTC.
       */
      until?: string;
    };
    answer: GamePage;
  };
  /**
   * Make a game
   */
  "POST /games": {
    body: NewGame;
    answer: Game;
  };
  /**
   * List public games with a free seat
   */
  "GET /lobby": {
    query?: {
      /**
       * The `next_cursor` of the page before.
       */
      cursor?: string;
      limit?: number;
      max_turn_seconds?: number;
      min_turn_seconds?: number;
      seats?: number;
    };
    answer: GamePage;
  };
  /**
   * List public games to join or to watch
   */
  "GET /public-games": {
    query?: {
      /**
       * The `next_cursor` of the page before.
       */
      cursor?: string;
      limit?: number;
      /**
       * * `waiting` - waiting
       * * `active` - active
       */
      status?: "waiting" | "active";
    };
    answer: GameRowPage;
    open: true;
  };
  /**
   * Take a seat at a suitable public table, or open one
   */
  "POST /quick-match": {
    body: QuickMatch;
    answer: Game;
  };
  /**
   * See whether a rematch is on offer
   */
  "GET /games/{game_id}/rematch": {
    path: {
      game_id: string;
    };
    answer: Rematch;
  };
  /**
   * Play again, with the same rules, people and bots
   */
  "POST /games/{game_id}/rematch": {
    path: {
      game_id: string;
    };
    body?: Promise;
    answer: Game;
  };
  /**
   * See a game as it once stood
   */
  "GET /games/{game_id}/replay": {
    path: {
      game_id: string;
    };
    query?: {
      /**
       * Every hand, once the game is over.
       *
       * * `hands` - hands
       */
      include?: "hands";
      /**
       * By default the latest event.
       */
      seq?: number;
    };
    answer: Game;
  };
  /**
   * Download a game's record, once it is over
   */
  "GET /games/{game_id}/record": {
    path: {
      game_id: string;
    };
    answer: GameRecord;
  };
  /**
   * Read a game as text, once it is over
   */
  "GET /games/{game_id}/transcript": {
    path: {
      game_id: string;
    };
  };
  /**
   * Download the records of my finished games
   */
  "GET /me/records": {
    query?: {
      /**
       * Finished on or after this day, UTC.
       */
      since?: string;
      /**
       * Finished on or before this day, UTC.
       */
      until?: string;
    };
  };
  /**
   * Prove that a game is in the public log
   */
  "GET /games/{game_id}/log-proof": {
    path: {
      game_id: string;
    };
    answer: LogProof;
  };
  /**
   * List the devices that made my moves in a game
   */
  "GET /games/{game_id}/devices": {
    path: {
      game_id: string;
    };
    query?: {
      /**
       * The `next_cursor` of the page before.
       */
      cursor?: string;
      limit?: number;
    };
    answer: DeviceOfMovesPage;
  };
  /**
   * List the public keys that sign receipts
   */
  "GET /keys": {
    answer: KeyList;
    open: true;
  };
  /**
   * List the tournaments that I organise or have entered, the newest first
   */
  "GET /tournaments": {
    query?: {
      /**
       * The `next_cursor` of the page before.
       */
      cursor?: string;
      limit?: number;
      /**
       * In place of mine, those that anyone may join or watch.
       */
      public?: boolean;
    };
    answer: TournamentPage;
  };
  /**
   * Make a tournament
   */
  "POST /tournaments": {
    body: NewTournament;
    answer: Tournament;
  };
  /**
   * See a tournament
   */
  "GET /tournaments/{tournament_id}": {
    path: {
      tournament_id: string;
    };
    query?: {
      /**
       * To see a private one before joining.
       */
      invite_code?: string;
    };
    answer: Tournament;
  };
  /**
   * Enter a tournament
   */
  "POST /tournaments/{tournament_id}/join": {
    path: {
      tournament_id: string;
    };
    body?: JoinTournament;
    answer: Tournament;
  };
  /**
   * Withdraw from a tournament
   */
  "POST /tournaments/{tournament_id}/leave": {
    path: {
      tournament_id: string;
    };
    body?: LeaveTournament;
    answer: Tournament;
  };
  /**
   * Start my tournament now
   */
  "POST /tournaments/{tournament_id}/start": {
    path: {
      tournament_id: string;
    };
    answer: Tournament;
  };
  /**
   * Cancel my tournament
   */
  "POST /tournaments/{tournament_id}/cancel": {
    path: {
      tournament_id: string;
    };
    answer: Tournament;
  };
  /**
   * Remove an entrant from my tournament
   */
  "POST /tournaments/{tournament_id}/remove-player": {
    path: {
      tournament_id: string;
    };
    body: RemoveEntrant;
    answer: Tournament;
  };
  /**
   * List a tournament's games, by round and table
   */
  "GET /tournaments/{tournament_id}/games": {
    path: {
      tournament_id: string;
    };
    query?: {
      /**
       * The `next_cursor` of the page before.
       */
      cursor?: string;
      limit?: number;
      /**
       * By default, all.
       */
      round?: number;
    };
    answer: GamePage;
  };
  /**
   * List a tournament's entrants, the best first
   */
  "GET /tournaments/{tournament_id}/standings": {
    path: {
      tournament_id: string;
    };
    query?: {
      /**
       * The `next_cursor` of the page before.
       */
      cursor?: string;
      /**
       * To see a private one before joining.
       */
      invite_code?: string;
      limit?: number;
    };
    answer: EntrantPage;
  };
  /**
   * Download a tournament's standings, for a spreadsheet
   */
  "GET /tournaments/{tournament_id}/standings.csv": {
    path: {
      tournament_id: string;
    };
  };
  /**
   * Download the records of a tournament's finished games, by round and table
   */
  "GET /tournaments/{tournament_id}/records": {
    path: {
      tournament_id: string;
    };
  };
  /**
   * Report a player to the moderators
   */
  "POST /reports": {
    body: NewReport;
    answer: Report;
  };
  /**
   * Download what is kept about me
   */
  "GET /me/export": {
    answer: Export;
  };
  /**
   * Read my home screen
   */
  "GET /me/overview": {
    answer: Overview;
  };
}
export interface EventPage {
  events: Event[];
  /**
   * That of the game's latest event, which may be on a later page.
   */
  seq: number;
  /**
   * If so, ask again after the last event here.
   */
  has_more: boolean;
  game?: Game;
}
export interface GameCreatedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "game_created";
  commitment: string;
  rules_version: number;
  /**
   * As stored. One that is absent is off.
   */
  rules: RuleChoices;
  seats: number;
  /**
   * Items: One of `easy`, `medium`, `hard`.
   */
  bots: ("easy" | "medium" | "hard")[];
  start: "when_full" | "by_host";
  practice: boolean;
  /**
   * Absent if the host has seat 0.
   */
  hosted_by?: "seat" | "organiser" | "nobody";
  waits_for_promises?: boolean;
}
/**
 * What it takes to recompute an event's hash.
 */
export interface Proof {
  hash: string;
  /**
   * By seat.
   */
  seals: {
    [k: string]: string;
  };
  /**
   * For the viewer's own seal, if there is one.
   */
  salt: string | null;
  /**
   * As hashed, on a move's first event.
   */
  move: Command | null;
}
export interface JoinCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "join";
  entropy?: string;
  entropy_hash?: string;
}
export interface AddEntropyCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "add_entropy";
  entropy: string;
}
export interface PromiseEntropyCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "promise_entropy";
  entropy_hash: string;
}
export interface InviteCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "invite";
}
export interface WithdrawCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "withdraw";
}
export interface AddBotCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "add_bot";
  bot: string;
}
export interface RemoveBotCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "remove_bot";
  target: number;
}
export interface RemovePlayerCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "remove_player";
  target: number;
}
export interface LeaveCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "leave";
}
export interface StartCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "start";
}
export interface CancelCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "cancel";
}
export interface PlayCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "play";
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  card: CardName;
  /**
   * For a wild, and for `choose_color`. One of `red`, `yellow`, `green`, `blue`.
   */
  color?: Color;
  /**
   * A seat, for a card that swaps hands.
   */
  swap_with?: number;
  /**
   * Calls UNO with the play.
   */
  uno?: boolean;
}
export interface DrawCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "draw";
}
export interface PassCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "pass";
}
export interface AcceptDrawCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "accept_draw";
}
export interface ChallengeCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "challenge";
}
export interface ChooseColorCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "choose_color";
  /**
   * For a wild, and for `choose_color`. One of `red`, `yellow`, `green`, `blue`.
   */
  color: Color;
  /**
   * A seat, for a card that swaps hands.
   */
  swap_with?: number;
}
export interface CallUnoCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "call_uno";
}
export interface CatchUnoCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "catch_uno";
}
export interface ResignCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "resign";
}
export interface ComeBackCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "come_back";
}
export interface TimeoutCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "timeout";
}
export interface CloseUnoWindowCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "close_uno_window";
}
export interface TimeLimitCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "time_limit";
}
export interface StartVacationCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "start_vacation";
  until_ms: number;
}
export interface EndVacationCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "end_vacation";
}
export interface SetForcedMovesCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "set_forced_moves";
  /**
   * One of `off`, `draw`, `draw_and_accept`.
   */
  mode: "off" | "draw" | "draw_and_accept";
}
export interface CreateCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "create";
  entropy_hash?: string;
}
export interface DeclineCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "decline";
}
export interface ExpireCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "expire";
}
export interface CloseTableCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "close_table";
}
export interface DealCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "deal";
}
export interface OutageCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "outage";
  length_ms: number;
}
export interface ExtendTimeLimitCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "extend_time_limit";
  length_ms: number;
}
export interface ClockSetBackCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "clock_set_back";
  length_ms: number;
}
export interface StopCommand {
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "stop";
}
/**
 * Options to change. Those left out, or null, take their defaults. No other is taken.
 */
export interface RuleChoices {
  /**
   * What is added to the 108 classic cards. By default `swap`. One of `swap`, `shuffle`, `blanks`, `classic`.
   */
  deck?: "swap" | "shuffle" | "blanks" | "classic";
  /**
   * What is written on the Customizable or Blank cards, in their order.
   *
   * @maxItems 4
   */
  custom_cards?: CustomCard[];
  /**
   * Cards taken out of the deck.
   *
   * @maxItems 112
   *
   * Items: Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  remove_cards?: CardName[];
  /**
   * Whether a round's winner scores the other hands, or everyone adds their own. By default `winner`. One of `winner`, `lowest`.
   */
  scoring?: "winner" | "lowest";
  /**
   * The total that ends the game. By default `500`.
   */
  target_score?: number;
  /**
   * The game also ends after this many rounds.
   */
  max_rounds?: number | null;
  /**
   * Cards dealt to each player. By default `7`.
   */
  hand_size?: number;
  /**
   * Time for a turn, before the server moves for the player. By default `259200`.
   */
  turn_seconds?: number;
  /**
   * Cards drawn for a missed UNO. By default `4`.
   */
  uno_penalty?: number;
  /**
   * How long a missed UNO stays open. By default `turn_seconds`, and at most 10 under `penalty`.
   */
  uno_window_seconds?: number;
  /**
   * What happens when the UNO window runs out. By default `safe`. One of `safe`, `penalty`.
   */
  uno_timeout?: "safe" | "penalty";
  /**
   * A catch this soon after the play is refused. By default `0`.
   */
  uno_grace_seconds?: number;
  /**
   * With two players left, a Reverse also acts as a Skip. By default `true`.
   */
  two_player_reverse_skips?: boolean;
  /**
   * After three timeouts in a row a bot plays the seat, or it resigns, or play goes on by timeouts. By default `bot`. One of `bot`, `resign`, `wait`.
   */
  absence?: "bot" | "resign" | "wait";
  /**
   * A player's vacation stops their clock. By default `false`.
   */
  vacations?: boolean;
  /**
   * A game that has not started by then is cancelled. By default `1209600`.
   */
  expiry_seconds?: number | null;
  /**
   * A draw card may be answered with another, which passes them both on. By default `none`. One of `none`, `same`, `any`.
   */
  stacking?: "none" | "same" | "any";
  /**
   * A 7 swaps hands, and a 0 passes every hand on. By default `false`.
   */
  seven_o?: boolean;
  /**
   * The top card's twin may be played out of turn. By default `false`.
   */
  jump_in?: boolean;
  /**
   * A draw goes on until a card fits. By default `false`.
   */
  draw_until_playable?: boolean;
  /**
   * A playable drawn card cannot be kept. By default `false`.
   */
  must_play_drawn?: boolean;
  /**
   * A dishonest Wild Draw Four is refused. By default `false`.
   */
  no_bluffing?: boolean;
  /**
   * Opposite seats play and score as a pair. By default `false`.
   */
  partners?: boolean;
  /**
   * This long after the deal, the hand with the fewest points wins the round, and the game ends.
   */
  time_limit_seconds?: number | null;
}
/**
 * A wild with an `effect`, or under the `blanks` deck one more copy of the card in `as`.
 */
export interface CustomCard {
  name?: string;
  /**
   * One of `extra_turn`, `next_draws_until_color`, `next_draws`, `others_draw`, `skip_next`, `reverse`.
   */
  effect?: "extra_turn" | "next_draws_until_color" | "next_draws" | "others_draw" | "skip_next" | "reverse";
  count?: number;
  points?: number;
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  as?: CardName;
}
export interface PlayerJoinedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "player_joined";
  seat: number;
}
export interface EntropyAddedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "entropy_added";
  seat: number;
  entropy: string;
}
export interface EntropyPromisedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "entropy_promised";
  seat: number;
  entropy_hash: string;
}
export interface TableClosedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "table_closed";
}
export interface PlayerLeftEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "player_left";
  seat: number;
  reason?: "removed";
}
export interface PlayerInvitedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "player_invited";
  seat: number | null;
}
export interface InvitationDeclinedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "invitation_declined";
}
export interface InvitationWithdrawnEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "invitation_withdrawn";
  seat: number | null;
}
export interface BotAddedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "bot_added";
  seat: number;
  /**
   * One of `easy`, `medium`, `hard`.
   */
  bot: "easy" | "medium" | "hard";
}
export interface BotRemovedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "bot_removed";
  seat: number;
}
export interface GameCancelledEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "game_cancelled";
  reason: "cancelled" | "host_left" | "everyone_left" | "expired" | "stopped";
}
export interface GameStartedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "game_started";
  /**
   * Each seat's number before the deal.
   */
  kept_seats: number[];
}
export interface DrewForDealerEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "drew_for_dealer";
  seat: number;
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  card: CardName;
}
export interface RoundStartedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "round_started";
  round: number;
  seat: number;
  direction: "left" | "right";
  scores?: number[];
}
export interface HandReceivedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "hand_received";
  seat: number;
  count: number;
  reason: "deal" | "swap" | "shuffle" | "pass";
  /**
   * Only for a viewer who is entitled to them.
   *
   * Items: Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  cards?: CardName[];
}
export interface CardReturnedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "card_returned";
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  card: CardName;
}
export interface CardTurnedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "card_turned";
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  card: CardName;
  color: Color | null;
}
export interface ColorChosenEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "color_chosen";
  seat: number;
  color: Color;
}
export interface CardPlayedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "card_played";
  seat: number;
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  card: CardName;
  color: Color;
}
export interface CardsDrawnEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "cards_drawn";
  seat: number;
  count: number;
  reason: "turn" | "timeout" | "card_effect" | "bluff" | "wrong_challenge" | "missed_uno";
  /**
   * Only for a viewer who is entitled to them.
   *
   * Items: Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  cards?: CardName[];
}
export interface PileReshuffledEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "pile_reshuffled";
  count: number;
}
export interface TurnPassedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "turn_passed";
  seat: number;
}
export interface TurnSkippedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "turn_skipped";
  seat: number;
}
export interface TurnTimedOutEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "turn_timed_out";
  seat: number;
}
export interface ExtraTurnEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "extra_turn";
  seat: number;
}
export interface DirectionChangedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "direction_changed";
  direction: "left" | "right";
}
export interface HandsSwappedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "hands_swapped";
  seat: number;
  /**
   * The other seat involved.
   */
  target: number;
}
export interface HandsShuffledEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "hands_shuffled";
  seat: number;
}
export interface HandsPassedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "hands_passed";
  seat: number;
  direction: "left" | "right";
}
export interface JumpedInEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "jumped_in";
  seat: number;
  /**
   * The other seat involved.
   */
  target: number;
}
export interface DrawPendingEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "draw_pending";
  seat: number;
  count: number;
}
export interface DrawDroppedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "draw_dropped";
  seat: number;
  count: number;
}
export interface HandShownEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "hand_shown";
  seat: number;
  /**
   * The other seat involved.
   */
  target: number;
  count: number;
  /**
   * Only for a viewer who is entitled to them.
   *
   * Items: Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  cards?: CardName[];
}
export interface ChallengeDecidedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "challenge_decided";
  seat: number;
  /**
   * The other seat involved.
   */
  target: number;
  reason: "guilty" | "innocent";
}
export interface UnoCalledEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "uno_called";
  seat: number;
}
export interface UnoWindowOpenedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "uno_window_opened";
  seat: number;
}
export interface UnoCaughtEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "uno_caught";
  seat: number;
  /**
   * The other seat involved.
   */
  target: number;
}
export interface UnoWindowClosedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "uno_window_closed";
  seat: number;
  /**
   * One of `safe`, `penalty`.
   */
  reason: "safe" | "penalty";
}
export interface PlayerResignedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "player_resigned";
  seat: number;
  count: number;
}
export interface PlayerAwayEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "player_away";
  seat: number;
}
export interface PlayerBackEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "player_back";
  seat: number;
}
export interface VacationStartedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "vacation_started";
  seat: number;
  seconds: number;
}
export interface VacationEndedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "vacation_ended";
  seat: number;
}
export interface OutageEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "outage";
  seconds: number;
}
export interface TimeLimitExtendedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "time_limit_extended";
  seconds: number;
}
export interface ClockSetBackEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "clock_set_back";
  seconds: number;
}
export interface ForcedMovesSetEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "forced_moves_set";
  seat: number;
  mode: "off" | "draw" | "draw_and_accept";
}
export interface RoundEndedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "round_ended";
  round: number;
  points: number;
  hands: CardName[][];
  hand_points: number[];
  scores: number[];
  seat: number | null;
  reason: "went_out" | "blocked" | "too_long" | "time_limit";
}
export interface GameEndedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  proof?: Proof;
  type: "game_ended";
  winners: number[];
  scores: number[];
  reason:
    "target_score" | "max_rounds" | "stalemate" | "last_player" | "only_bots" | "abandoned" | "stopped" | "time_limit";
}
export interface Game {
  id: string;
  status: "waiting" | "active" | "finished" | "cancelled";
  rules: Rules;
  practice: boolean;
  seats: Seat[];
  /**
   * That of the latest event.
   */
  seq: number;
  /**
   * 0 before the deal.
   */
  round: number;
  start: "when_full" | "by_host";
  created_at: string;
  /**
   * That of the latest event.
   */
  updated_at: string;
  /**
   * A seat, or -1 if no seat is the host's.
   */
  host: number;
  /**
   * If it has not started by then.
   */
  expires_at: string | null;
  /**
   * The table has closed. Promises can be shown until then.
   */
  deals_at: string | null;
  /**
   * When the time limit passes, while a game with one is played.
   */
  ends_at: string | null;
  dealer: number | null;
  turn: number | null;
  /**
   * Changes only when the decision to be made does.
   */
  turn_id: number;
  /**
   * `left` goes up the seat numbers.
   */
  direction: "left" | "right";
  phase: ("play" | "drawn" | "answer_draw" | "choose_color") | null;
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  top_card: CardName | null;
  /**
   * The active color.
   */
  color: Color | null;
  draw_pile_count: number;
  /**
   * Cards that the player in turn must answer for.
   */
  pending_draw: number;
  /**
   * Bots have none.
   */
  turn_deadline: string | null;
  /**
   * By when the seat in turn must move: the earlier of `turn_deadline` and `ends_at`.
   */
  act_by: string | null;
  uno_window: UnoWindow | null;
  challengeable: Challengeable | null;
  /**
   * The latest of `listMoves`.
   */
  last_move: PastMove | null;
  last_round: LastRound | null;
  /**
   * Seats, even one that a stand-in played. See their `outcome`.
   */
  winners: number[];
  end_reason:
    | (
        | "target_score"
        | "max_rounds"
        | "stalemate"
        | "last_player"
        | "only_bots"
        | "abandoned"
        | "stopped"
        | "time_limit"
        | "cancelled"
        | "host_left"
        | "everyone_left"
        | "expired"
      )
    | null;
  /**
   * Null for a spectator.
   */
  me: Me | null;
  /**
   * Only in a replay with `include=hands`.
   */
  hands?: CardName[][];
  /**
   * The hash of the seed from which every card comes.
   */
  commitment: string;
  /**
   * One of `private`, `public`.
   */
  visibility: "private" | "public";
  /**
   * A public rematch, where a seat takes an invitation or the code.
   */
  reserved: boolean;
  /**
   * Shown only to the host and those seated.
   */
  invite_code: string | null;
  /**
   * Shown only to the host, and those seated or invited.
   */
  name: string | null;
  /**
   * The host, if they have no seat.
   */
  organiser: Player | null;
  /**
   * Settled at the deal.
   */
  rated: boolean;
  /**
   * Published once the game is over.
   */
  seed: string | null;
  receipt: Receipt;
  /**
   * If it were dealt as it stands. Null unless it waits.
   */
  will_be_rated: boolean | null;
  /**
   * Null if it is rated or will be, or once the reason no longer shows.
   */
  unrated_because: ("practice" | "house_rules" | "bots" | "not_asked" | "guests" | "restored") | null;
  /**
   * The id of the game of which this is a rematch.
   */
  rematch_of: string | null;
  tournament: TournamentTable | null;
}
/**
 * Every option, with the defaults filled in.
 */
export interface Rules {
  /**
   * What is added to the 108 classic cards. One of `swap`, `shuffle`, `blanks`, `classic`.
   */
  deck: "swap" | "shuffle" | "blanks" | "classic";
  /**
   * What is written on the Customizable or Blank cards, in their order.
   *
   * @maxItems 4
   */
  custom_cards: CustomCard[];
  /**
   * Cards taken out of the deck.
   *
   * @maxItems 112
   *
   * Items: Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  remove_cards: CardName[];
  /**
   * Whether a round's winner scores the other hands, or everyone adds their own. One of `winner`, `lowest`.
   */
  scoring: "winner" | "lowest";
  /**
   * The total that ends the game.
   */
  target_score: number;
  /**
   * The game also ends after this many rounds.
   */
  max_rounds: number | null;
  /**
   * Cards dealt to each player.
   */
  hand_size: number;
  /**
   * Time for a turn, before the server moves for the player.
   */
  turn_seconds: number;
  /**
   * Cards drawn for a missed UNO.
   */
  uno_penalty: number;
  /**
   * How long a missed UNO stays open. By default `turn_seconds`, and at most 10 under `penalty`.
   */
  uno_window_seconds: number;
  /**
   * What happens when the UNO window runs out. One of `safe`, `penalty`.
   */
  uno_timeout: "safe" | "penalty";
  /**
   * A catch this soon after the play is refused.
   */
  uno_grace_seconds: number;
  /**
   * With two players left, a Reverse also acts as a Skip.
   */
  two_player_reverse_skips: boolean;
  /**
   * After three timeouts in a row a bot plays the seat, or it resigns, or play goes on by timeouts. One of `bot`, `resign`, `wait`.
   */
  absence: "bot" | "resign" | "wait";
  /**
   * A player's vacation stops their clock.
   */
  vacations: boolean;
  /**
   * A game that has not started by then is cancelled.
   */
  expiry_seconds: number | null;
  /**
   * A draw card may be answered with another, which passes them both on. One of `none`, `same`, `any`.
   */
  stacking: "none" | "same" | "any";
  /**
   * A 7 swaps hands, and a 0 passes every hand on.
   */
  seven_o: boolean;
  /**
   * The top card's twin may be played out of turn.
   */
  jump_in: boolean;
  /**
   * A draw goes on until a card fits.
   */
  draw_until_playable: boolean;
  /**
   * A playable drawn card cannot be kept.
   */
  must_play_drawn: boolean;
  /**
   * A dishonest Wild Draw Four is refused.
   */
  no_bluffing: boolean;
  /**
   * Opposite seats play and score as a pair.
   */
  partners: boolean;
  /**
   * This long after the deal, the hand with the fewest points wins the round, and the game ends.
   */
  time_limit_seconds: number | null;
}
export interface Seat {
  seat: number;
  /**
   * Null for a bot, an open seat or a deleted account.
   */
  player: Player | null;
  /**
   * One of `easy`, `medium`, `hard`.
   */
  bot: ("easy" | "medium" | "hard") | null;
  card_count: number;
  score: number;
  state: "open" | "playing" | "resigned" | "away" | "vacation";
  /**
   * What the server plays for this seat.
   */
  forced_moves: "off" | "draw" | "draw_and_accept";
  vacation_until: string | null;
  /**
   * What this seat mixed into the deal.
   */
  entropy: string | null;
  /**
   * A promise of entropy that this seat has not shown.
   */
  entropy_hash: string | null;
  /**
   * From 1, once the game has finished. Whoever resigned, or left most of it or its end to a stand-in, comes last.
   */
  place: number | null;
  /**
   * Once the game has finished. What a stand-in wins, nobody has won.
   */
  outcome: ("won" | "lost" | "resigned" | "undecided") | null;
  /**
   * Once a rated game has finished. Null if that was before these were kept.
   */
  rating_before: number | null;
  rating_after: number | null;
}
export interface Player {
  id: string;
  username: string;
  /**
   * A program plays this account. Show it by the name.
   */
  bot: boolean;
}
/**
 * `seat` is down to one card and has not called UNO.
 */
export interface UnoWindow {
  seat: number;
  catchable_at: string;
  closes_at: string;
  /**
   * When a bot will catch or move, and so end the window.
   */
  bot_moves_at: string | null;
}
/**
 * `seat` played a Wild Draw Four. It was a bluff if they held `previous_color`.
 */
export interface Challengeable {
  seat: number;
  previous_color: Color;
}
export interface PlayPastMove {
  /**
   * That of the first event that it made.
   */
  seq: number;
  at: string;
  by: "player" | "bot" | "timer" | "system";
  seat: number;
  type: "play";
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  card: CardName;
  /**
   * For a wild, and for `choose_color`. One of `red`, `yellow`, `green`, `blue`.
   */
  color?: Color;
  /**
   * A seat, for a card that swaps hands.
   */
  swap_with?: number;
  /**
   * Calls UNO with the play.
   */
  uno?: boolean;
}
export interface DrawPastMove {
  /**
   * That of the first event that it made.
   */
  seq: number;
  at: string;
  by: "player" | "bot" | "timer" | "system";
  seat: number;
  type: "draw";
}
export interface PassPastMove {
  /**
   * That of the first event that it made.
   */
  seq: number;
  at: string;
  by: "player" | "bot" | "timer" | "system";
  seat: number;
  type: "pass";
}
export interface AcceptDrawPastMove {
  /**
   * That of the first event that it made.
   */
  seq: number;
  at: string;
  by: "player" | "bot" | "timer" | "system";
  seat: number;
  type: "accept_draw";
}
export interface ChallengePastMove {
  /**
   * That of the first event that it made.
   */
  seq: number;
  at: string;
  by: "player" | "bot" | "timer" | "system";
  seat: number;
  type: "challenge";
}
export interface ChooseColorPastMove {
  /**
   * That of the first event that it made.
   */
  seq: number;
  at: string;
  by: "player" | "bot" | "timer" | "system";
  seat: number;
  type: "choose_color";
  /**
   * For a wild, and for `choose_color`. One of `red`, `yellow`, `green`, `blue`.
   */
  color: Color;
  /**
   * A seat, for a card that swaps hands.
   */
  swap_with?: number;
}
export interface CallUnoPastMove {
  /**
   * That of the first event that it made.
   */
  seq: number;
  at: string;
  by: "player" | "bot" | "timer" | "system";
  seat: number;
  type: "call_uno";
}
export interface CatchUnoPastMove {
  /**
   * That of the first event that it made.
   */
  seq: number;
  at: string;
  by: "player" | "bot" | "timer" | "system";
  seat: number;
  type: "catch_uno";
}
export interface ResignPastMove {
  /**
   * That of the first event that it made.
   */
  seq: number;
  at: string;
  by: "player" | "bot" | "timer" | "system";
  seat: number;
  type: "resign";
}
export interface ComeBackPastMove {
  /**
   * That of the first event that it made.
   */
  seq: number;
  at: string;
  by: "player" | "bot" | "timer" | "system";
  seat: number;
  type: "come_back";
}
export interface TimeoutPastMove {
  /**
   * That of the first event that it made.
   */
  seq: number;
  at: string;
  by: "player" | "bot" | "timer" | "system";
  seat: number;
  type: "timeout";
}
export interface CloseUnoWindowPastMove {
  /**
   * That of the first event that it made.
   */
  seq: number;
  at: string;
  by: "player" | "bot" | "timer" | "system";
  seat: number;
  type: "close_uno_window";
}
export interface TimeLimitPastMove {
  /**
   * That of the first event that it made.
   */
  seq: number;
  at: string;
  by: "player" | "bot" | "timer" | "system";
  seat: number;
  type: "time_limit";
}
export interface LastRound {
  round: number;
  winner: number | null;
  reason: "went_out" | "blocked" | "too_long" | "time_limit";
  /**
   * All that was added to the scores.
   */
  points: number;
  /**
   * By seat, as the round ended.
   */
  hands: CardName[][];
  /**
   * What each hand was worth.
   */
  hand_points: number[];
  /**
   * The totals after the round.
   */
  scores: number[];
}
export interface Me {
  seat: number;
  /**
   * Items: Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  hand: CardName[];
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  drawn_card: CardName | null;
  /**
   * Every move that would be accepted, but `resign`.
   */
  legal_moves: Move[];
}
export interface PlayMove {
  /**
   * Refuse the move if anything has happened since.
   */
  expected_seq?: number;
  /**
   * Refuse the move if the decision has changed.
   */
  expected_turn_id?: number;
  type: "play";
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  card: CardName;
  /**
   * For a wild, and for `choose_color`. One of `red`, `yellow`, `green`, `blue`.
   */
  color?: Color;
  /**
   * A seat, for a card that swaps hands.
   */
  swap_with?: number;
  /**
   * Calls UNO with the play.
   */
  uno?: boolean;
}
export interface DrawMove {
  /**
   * Refuse the move if anything has happened since.
   */
  expected_seq?: number;
  /**
   * Refuse the move if the decision has changed.
   */
  expected_turn_id?: number;
  type: "draw";
}
export interface PassMove {
  /**
   * Refuse the move if anything has happened since.
   */
  expected_seq?: number;
  /**
   * Refuse the move if the decision has changed.
   */
  expected_turn_id?: number;
  type: "pass";
}
export interface AcceptDrawMove {
  /**
   * Refuse the move if anything has happened since.
   */
  expected_seq?: number;
  /**
   * Refuse the move if the decision has changed.
   */
  expected_turn_id?: number;
  type: "accept_draw";
}
export interface ChallengeMove {
  /**
   * Refuse the move if anything has happened since.
   */
  expected_seq?: number;
  /**
   * Refuse the move if the decision has changed.
   */
  expected_turn_id?: number;
  type: "challenge";
}
export interface ChooseColorMove {
  /**
   * Refuse the move if anything has happened since.
   */
  expected_seq?: number;
  /**
   * Refuse the move if the decision has changed.
   */
  expected_turn_id?: number;
  type: "choose_color";
  /**
   * For a wild, and for `choose_color`. One of `red`, `yellow`, `green`, `blue`.
   */
  color: Color;
  /**
   * A seat, for a card that swaps hands.
   */
  swap_with?: number;
}
export interface CallUnoMove {
  /**
   * Refuse the move if anything has happened since.
   */
  expected_seq?: number;
  /**
   * Refuse the move if the decision has changed.
   */
  expected_turn_id?: number;
  type: "call_uno";
}
export interface CatchUnoMove {
  /**
   * Refuse the move if anything has happened since.
   */
  expected_seq?: number;
  /**
   * Refuse the move if the decision has changed.
   */
  expected_turn_id?: number;
  type: "catch_uno";
}
export interface ResignMove {
  /**
   * Refuse the move if anything has happened since.
   */
  expected_seq?: number;
  /**
   * Refuse the move if the decision has changed.
   */
  expected_turn_id?: number;
  type: "resign";
}
export interface ComeBackMove {
  /**
   * Refuse the move if anything has happened since.
   */
  expected_seq?: number;
  /**
   * Refuse the move if the decision has changed.
   */
  expected_turn_id?: number;
  type: "come_back";
}
/**
 * The server's signature on the game so far. Keep the latest, to expose any later rewriting.
 */
export interface Receipt {
  game: string;
  seq: number;
  /**
   * The hash of event `seq`.
   */
  head: string;
  key_id: string;
  /**
   * Ed25519, as hex.
   */
  signature: string;
}
export interface TournamentTable {
  id: string;
  name: string;
  /**
   * From 1. The final is the round after the tournament's `rounds`.
   */
  round: number;
  /**
   * From 1.
   */
  table: number;
}
export interface MovePage {
  /**
   * The address of the next page.
   */
  next: string | null;
  /**
   * The same, as a value for `cursor`.
   */
  next_cursor: string | null;
  results: PastMove[];
}
export interface MoveResult {
  events: Event[];
  game: Game;
}
export interface Changes {
  /**
   * Skip one whose `seq` you already have.
   */
  games: ChangedGame[];
  /**
   * Games where I no longer have a seat, or an invitation to one.
   */
  gone: string[];
  /**
   * Send it with the next request.
   */
  cursor: string;
  /**
   * There were over 1,000. The next request gets more at once.
   */
  has_more: boolean;
}
export interface ChangedGame {
  id: string;
  seq: number;
  status: "waiting" | "active" | "finished" | "cancelled";
  my_turn: boolean;
  /**
   * With `include=games`, for the 100 most urgent.
   */
  game?: Game;
}
export interface Account {
  id: string;
  username: string;
  /**
   * A program plays this account. Show it by the name.
   */
  bot: boolean;
  /**
   * True until a password is set.
   */
  guest: boolean;
  /**
   * The confirmed address. A token with a scope is always told null.
   */
  email: string | null;
  /**
   * An address that has been asked to confirm. Null likewise.
   */
  unconfirmed_email: string | null;
  /**
   * Who may invite me. One of `anyone`, `friends`, `nobody`.
   */
  invitations: "anyone" | "friends" | "nobody";
}
/**
 * Only the fields that are sent change. Replacing a password signs out other devices.
 */
export interface AccountChange {
  username?: string | null;
  password?: string | null;
  /**
   * In place of a fresh token.
   */
  current_password?: string | null;
  /**
   * It is mailed a code for `confirmEmail`. An empty one removes the address.
   */
  email?: string | null;
  /**
   * Who may invite me. One of `anyone`, `friends`, `nobody`.
   */
  invitations?: ("anyone" | "friends" | "nobody") | null;
}
export interface DeviceList {
  /**
   * The address of the next page.
   */
  next: string | null;
  /**
   * The same, as a value for `cursor`.
   */
  next_cursor: string | null;
  results: Device[];
}
export interface Device {
  id: string;
  name: string;
  created_at: string;
  /**
   * Rounded down to the hour. Null if it is not known.
   */
  last_used_at: string | null;
  /**
   * `full`, `play` or `read`. More may be added.
   */
  scope: "read" | "play" | "full";
  /**
   * True for the device that is asking.
   */
  current: boolean;
}
export interface NewDevice {
  /**
   * `read` reads my games. `play` also makes, joins and plays them. One of `read`, `play`.
   */
  scope: "read" | "play";
  /**
   * For the player's list of devices.
   */
  device_name?: string | null;
  /**
   * In place of a fresh token.
   */
  current_password?: string | null;
}
export interface LentToken {
  device: Device;
  /**
   * Shown only once. Send it as a bearer token.
   */
  token: string;
}
export interface IdentityList {
  /**
   * At most one for each provider.
   */
  results: Identity[];
}
export interface Identity {
  provider: string;
  issuer: string;
  /**
   * The provider's id for me.
   */
  subject: string;
  created_at: string;
}
export interface NewIdentity {
  /**
   * In place of a fresh token.
   */
  current_password?: string | null;
  /**
   * A name from `listSignInMethods`.
   */
  provider: string;
  id_token: string;
  /**
   * The raw one. The provider was given its SHA-256, in hex.
   */
  nonce: string;
  /**
   * Apple's, so that its tokens can be revoked with the account.
   */
  authorization_code?: string | null;
}
export interface SignInMethods {
  /**
   * Whether this server sends mail.
   */
  email: boolean;
  providers: Provider[];
}
export interface Provider {
  name: string;
  /**
   * Null if only for apps.
   */
  browser_client_id: string | null;
}
export interface ProviderPage {
  /**
   * Where a browser goes to sign in.
   */
  authorization_endpoint: string;
}
export interface WaysIn {
  /**
   * The account's ways in.
   *
   * Items: One of `password`, `recovery_code`, `email`, `provider`.
   */
  ways: ("password" | "recovery_code" | "email" | "provider")[];
  /**
   * Whether this token must give proof to change them.
   */
  needed: boolean;
  /**
   * If this device has asked to start over: from when.
   */
  start_over_at: string | null;
}
/**
 * One of three: the password, a recovery code, or a provider's id token and nonce.
 */
export interface NewProof {
  password?: string | null;
  /**
   * A saved one stays good. A mailed one is spent.
   */
  recovery_code?: string | null;
  /**
   * A name from `listSignInMethods`.
   */
  provider?: string | null;
  id_token?: string | null;
  /**
   * The raw one. The provider was given its SHA-256, in hex.
   */
  nonce?: string | null;
  /**
   * Apple's, so that its tokens can be revoked with the account.
   */
  authorization_code?: string | null;
}
export interface StartOverCancellation {
  /**
   * From the mail.
   */
  code: string;
}
export interface RecoveryCodeStatus {
  /**
   * Null if I have no code that still works.
   */
  created_at: string | null;
}
export interface NewRecoveryCode {
  /**
   * In place of a fresh token.
   */
  current_password?: string | null;
}
export interface RecoveryCode {
  /**
   * Shown only once. `createToken` takes it.
   */
  code: string;
}
export interface PasswordReset {
  email: string;
}
export interface EmailConfirmation {
  /**
   * From the mail.
   */
  code: string;
}
export interface SessionList {
  /**
   * Those that still work, in the order in which they came.
   */
  results: Session[];
}
export interface Session {
  account: Account;
  /**
   * Shown only once. Send it as a bearer token.
   */
  token: string;
}
export interface KeptSessions {
  /**
   * They replace those in the cookie. With none, the cookie is removed.
   *
   * @maxItems 20
   */
  tokens: string[];
}
/**
 * With no password the player is a guest, who can add one later.
 */
export interface NewPlayer {
  username?: string | null;
  password?: string | null;
  /**
   * For the player's list of devices.
   */
  device_name?: string | null;
  /**
   * A program plays this account. It cannot be undone.
   */
  bot?: boolean | null;
}
export interface SignedIn {
  player: Player;
  /**
   * Shown only once. Send it as a bearer token.
   */
  token: string;
}
/**
 * One of three: a name and password, a recovery code, or a provider's id token and nonce.
 */
export interface Credentials {
  username?: string | null;
  /**
   * With `recovery_code`: a new one, of 8 or more, which signs other devices out.
   */
  password?: string | null;
  /**
   * For the player's list of devices.
   */
  device_name?: string | null;
  /**
   * Saved, or from a reset's mail.
   */
  recovery_code?: string | null;
  /**
   * A name from `listSignInMethods`.
   */
  provider?: string | null;
  id_token?: string | null;
  /**
   * The raw one. The provider was given its SHA-256, in hex.
   */
  nonce?: string | null;
  /**
   * Apple's, so that its tokens can be revoked with the account.
   */
  authorization_code?: string | null;
}
export interface BlockPage {
  /**
   * The address of the next page.
   */
  next: string | null;
  /**
   * The same, as a value for `cursor`.
   */
  next_cursor: string | null;
  results: Contact[];
}
export interface Contact {
  player: Player;
  since: string;
}
export interface NoticePage {
  /**
   * The address of the next page.
   */
  next: string | null;
  /**
   * The same, as a value for `cursor`.
   */
  next_cursor: string | null;
  results: Notice[];
}
export interface Notice {
  id: string;
  /**
   * One of `your_turn`, `deadline_near`, `uno_catchable`, `invited`, `removed`, `game_started`, `round_over`, `game_over`, `game_restored`, `seat_away`, `table_full`, `invitation_declined`, `player_left`, `renamed`, `start_over_asked`, `tournament_seated`, `tournament_bye`, `tournament_withdrawn`, `tournament_over`, `tournament_cancelled`.
   */
  type:
    | "your_turn"
    | "deadline_near"
    | "uno_catchable"
    | "invited"
    | "removed"
    | "game_started"
    | "round_over"
    | "game_over"
    | "game_restored"
    | "seat_away"
    | "table_full"
    | "invitation_declined"
    | "player_left"
    | "renamed"
    | "start_over_asked"
    | "tournament_seated"
    | "tournament_bye"
    | "tournament_withdrawn"
    | "tournament_over"
    | "tournament_cancelled";
  /**
   * Empty if it is about no game.
   */
  game: string;
  /**
   * Its id, in a notice of a tournament's own. Otherwise empty.
   */
  tournament: string;
  /**
   * The game's `seq` at the time, or else 0.
   */
  seq: number;
  /**
   * What it says, in English.
   */
  sentence: string;
  at: string;
  read: boolean;
}
export interface NoticeIds {
  /**
   * @maxItems 1000
   */
  ids: string[];
}
export interface MailSubscription {
  /**
   * Null stands for all.
   */
  types:
    | (
        | "your_turn"
        | "deadline_near"
        | "uno_catchable"
        | "invited"
        | "removed"
        | "game_started"
        | "round_over"
        | "game_over"
        | "game_restored"
        | "seat_away"
        | "table_full"
        | "invitation_declined"
        | "player_left"
        | "renamed"
        | "start_over_asked"
        | "tournament_seated"
        | "tournament_bye"
        | "tournament_withdrawn"
        | "tournament_over"
        | "tournament_cancelled"
      )[]
    | null;
  quiet_hours: QuietHours | null;
  names: boolean;
  subscribed: boolean;
  /**
   * My confirmed address. With none, nothing is mailed.
   */
  address: string | null;
  hours_apart: number;
  /**
   * The zone in which deadlines are given.
   */
  time_zone: string;
  /**
   * When the mail server last took a digest.
   */
  last_sent_at: string | null;
  /**
   * Why the latest digest was not sent, if it was not.
   */
  last_error: string | null;
}
/**
 * News waits until they end. If that would leave under an hour to act, it comes silently.
 */
export interface QuietHours {
  /**
   * A time of day, such as `22:30`.
   */
  start: string;
  /**
   * If it is before `start`, it is on the next day.
   */
  end: string;
  /**
   * An IANA name, such as `Europe/Berlin`.
   */
  time_zone: string;
}
export interface NewMailSubscription {
  /**
   * The types of notice to send. Without it all are sent, also those added later.
   */
  types?:
    | (
        | "your_turn"
        | "deadline_near"
        | "uno_catchable"
        | "invited"
        | "removed"
        | "game_started"
        | "round_over"
        | "game_over"
        | "game_restored"
        | "seat_away"
        | "table_full"
        | "invitation_declined"
        | "player_left"
        | "renamed"
        | "start_over_asked"
        | "tournament_seated"
        | "tournament_bye"
        | "tournament_withdrawn"
        | "tournament_over"
        | "tournament_cancelled"
      )[]
    | null;
  quiet_hours?: QuietHours | null;
  /**
   * Whether to name the other players. By default, no.
   */
  names?: boolean | null;
  /**
   * The least time between two digests. By default, 6. A reminder of a deadline waits for one hour at most.
   */
  hours_apart?: number | null;
  /**
   * The IANA name of the zone in which deadlines are given. By default, that of the quiet hours, or else UTC.
   */
  time_zone?: string | null;
}
export interface PushTarget {
  /**
   * Null stands for all.
   */
  types:
    | (
        | "your_turn"
        | "deadline_near"
        | "uno_catchable"
        | "invited"
        | "removed"
        | "game_started"
        | "round_over"
        | "game_over"
        | "game_restored"
        | "seat_away"
        | "table_full"
        | "invitation_declined"
        | "player_left"
        | "renamed"
        | "start_over_asked"
        | "tournament_seated"
        | "tournament_bye"
        | "tournament_withdrawn"
        | "tournament_over"
        | "tournament_cancelled"
      )[]
    | null;
  quiet_hours: QuietHours | null;
  names: boolean;
  /**
   * One of `webhook`, `fcm`, `fcm_data`, `apns`, `web`.
   */
  channel: "webhook" | "fcm" | "fcm_data" | "apns" | "web";
  address: string;
  localized: boolean;
  /**
   * Verifies a webhook's signatures.
   */
  secret: string | null;
  /**
   * If set, nothing is sent until the target is set again.
   */
  dropped_because: string | null;
  /**
   * The latest twenty, the newest first.
   */
  deliveries: Delivery[];
}
export interface Delivery {
  notice: string;
  /**
   * One of `pending`, `delivered`, `out_of_date`, `failed`, `merged`.
   */
  status: "pending" | "delivered" | "out_of_date" | "failed" | "merged";
  attempts: number;
  next_attempt_at: string | null;
  last_error: string | null;
}
export interface NewPushTarget {
  /**
   * One of `webhook`, `fcm`, `fcm_data`, `apns`, `web`.
   */
  channel: "webhook" | "fcm" | "fcm_data" | "apns" | "web";
  /**
   * A webhook's URL, an FCM registration token, an APNs device token as hex, or the `endpoint` of a browser's subscription.
   */
  address: string;
  keys?: WebPushKeys | null;
  /**
   * The types of notice to send. Without it all are sent, also those added later.
   */
  types?:
    | (
        | "your_turn"
        | "deadline_near"
        | "uno_catchable"
        | "invited"
        | "removed"
        | "game_started"
        | "round_over"
        | "game_over"
        | "game_restored"
        | "seat_away"
        | "table_full"
        | "invitation_declined"
        | "player_left"
        | "renamed"
        | "start_over_asked"
        | "tournament_seated"
        | "tournament_bye"
        | "tournament_withdrawn"
        | "tournament_over"
        | "tournament_cancelled"
      )[]
    | null;
  quiet_hours?: QuietHours | null;
  /**
   * Whether to name the other players. By default, no.
   */
  names?: boolean | null;
  /**
   * Whether to send keys, such as `uno_your_turn`, for the app to translate.
   */
  localized?: boolean | null;
}
/**
 * For the channel `web`: the `keys` of the browser's subscription, in base64url.
 */
export interface WebPushKeys {
  p256dh: string;
  auth: string;
}
export interface NotificationOptions {
  /**
   * Those that are set up here.
   *
   * Items: One of `webhook`, `fcm`, `fcm_data`, `apns`, `web`.
   */
  channels: ("webhook" | "fcm" | "fcm_data" | "apns" | "web")[];
  /**
   * A browser's `applicationServerKey`, in base64url.
   */
  web_push_key: string | null;
  /**
   * Whether this server can mail notices.
   */
  mail: boolean;
  types: NoticeType[];
}
export interface NoticeType {
  /**
   * One of `your_turn`, `deadline_near`, `uno_catchable`, `invited`, `removed`, `game_started`, `round_over`, `game_over`, `game_restored`, `seat_away`, `table_full`, `invitation_declined`, `player_left`, `renamed`, `start_over_asked`, `tournament_seated`, `tournament_bye`, `tournament_withdrawn`, `tournament_over`, `tournament_cancelled`.
   */
  type:
    | "your_turn"
    | "deadline_near"
    | "uno_catchable"
    | "invited"
    | "removed"
    | "game_started"
    | "round_over"
    | "game_over"
    | "game_restored"
    | "seat_away"
    | "table_full"
    | "invitation_declined"
    | "player_left"
    | "renamed"
    | "start_over_asked"
    | "tournament_seated"
    | "tournament_bye"
    | "tournament_withdrawn"
    | "tournament_over"
    | "tournament_cancelled";
  /**
   * What a push or a mail says, in English.
   */
  sentence: string;
}
export interface Vacation {
  /**
   * Null when not on vacation.
   */
  until: string | null;
  /**
   * Of this year's allowance.
   */
  days_left: number;
  /**
   * My unfinished games in which a vacation stops my clock.
   */
  stops: string[];
  /**
   * Those whose rules lack `vacations`. Their clocks run on.
   */
  does_not_stop: string[];
}
export interface NewVacation {
  days: number;
}
export interface ForcedMoves {
  /**
   * One of `off`, `draw`, `draw_and_accept`.
   */
  mode: "off" | "draw" | "draw_and_accept";
}
export interface Leaderboard {
  /**
   * The address of the next page.
   */
  next: string | null;
  /**
   * The same, as a value for `cursor`.
   */
  next_cursor: string | null;
  results: Standing[];
}
export interface Standing {
  /**
   * `mu` less three times `sigma`.
   */
  rating: number;
  mu: number;
  sigma: number;
  /**
   * Rated games played.
   */
  games: number;
  /**
   * True until ten of them have been played through.
   */
  provisional: boolean;
  /**
   * Counted on from the page before.
   */
  rank: number;
  player: Player;
}
export interface RatingChangePage {
  /**
   * The address of the next page.
   */
  next: string | null;
  /**
   * The same, as a value for `cursor`.
   */
  next_cursor: string | null;
  results: RatingChange[];
}
export interface RatingChange {
  /**
   * Null unless I sat in it.
   */
  game: string | null;
  /**
   * When the game finished.
   */
  at: string;
  rating_before: number;
  /**
   * After the game.
   */
  rating: number;
}
export interface FriendPage {
  /**
   * The address of the next page.
   */
  next: string | null;
  /**
   * The same, as a value for `cursor`.
   */
  next_cursor: string | null;
  results: Friend[];
}
export interface Friend {
  player: Player;
  since: string;
  record: Between;
}
/**
 * The finished games that we both sat in, apart from practice.
 */
export interface Between {
  played: number;
  /**
   * I won, and they did not.
   */
  won: number;
  /**
   * They won, and I did not.
   */
  lost: number;
  /**
   * We both won, or neither did.
   */
  undecided: number;
}
export interface OpponentPage {
  /**
   * The address of the next page.
   */
  next: string | null;
  /**
   * The same, as a value for `cursor`.
   */
  next_cursor: string | null;
  results: Opponent[];
}
export interface Opponent {
  player: Player;
  record: Between;
  last_played_at: string;
}
export interface Profile {
  id: string;
  username: string;
  /**
   * A program plays this account.
   */
  bot: boolean;
  /**
   * Null until a first rated game.
   */
  rating: Rating | null;
  record: Tally;
  /**
   * Null for myself, and to a token with a scope.
   */
  relation: Relation | null;
}
export interface Rating {
  /**
   * `mu` less three times `sigma`.
   */
  rating: number;
  mu: number;
  sigma: number;
  /**
   * Rated games played.
   */
  games: number;
  /**
   * True until ten of them have been played through.
   */
  provisional: boolean;
}
/**
 * Finished games, rated or not, apart from practice.
 */
export interface Tally {
  played: number;
  won: number;
  lost: number;
  resigned: number;
  /**
   * Nobody won.
   */
  undecided: number;
}
/**
 * What this player is to me. It never says what I am to them.
 */
export interface Relation {
  friend: boolean;
  blocked: boolean;
  record: Between;
}
export interface Catalog {
  defaults: Rules;
  options: Option[];
  presets: Preset[];
  cards: Card[];
  effects: Effect[];
  /**
   * Items: One of `easy`, `medium`, `hard`.
   */
  bots: ("easy" | "medium" | "hard")[];
  most_seats: number;
  /**
   * From which to say how long a game will take.
   */
  lengths: GameLength[];
}
export interface Option {
  /**
   * The field of `rules`. One of `deck`, `custom_cards`, `remove_cards`, `scoring`, `target_score`, `max_rounds`, `hand_size`, `turn_seconds`, `uno_penalty`, `uno_window_seconds`, `uno_timeout`, `uno_grace_seconds`, `two_player_reverse_skips`, `absence`, `vacations`, `expiry_seconds`, `stacking`, `seven_o`, `jump_in`, `draw_until_playable`, `must_play_drawn`, `no_bluffing`, `partners`, `time_limit_seconds`.
   */
  name:
    | "deck"
    | "custom_cards"
    | "remove_cards"
    | "scoring"
    | "target_score"
    | "max_rounds"
    | "hand_size"
    | "turn_seconds"
    | "uno_penalty"
    | "uno_window_seconds"
    | "uno_timeout"
    | "uno_grace_seconds"
    | "two_player_reverse_skips"
    | "absence"
    | "vacations"
    | "expiry_seconds"
    | "stacking"
    | "seven_o"
    | "jump_in"
    | "draw_until_playable"
    | "must_play_drawn"
    | "no_bluffing"
    | "partners"
    | "time_limit_seconds";
  title: string;
  description: string;
  kind: "flag" | "integer" | "choice" | "cards" | "custom_cards";
  house_rule: boolean;
  minimum?: number;
  /**
   * Of an integer, or of a list's length.
   */
  maximum?: number;
  choices?: string[];
  /**
   * What to call each of `choices`.
   */
  choice_titles?: string[];
}
export interface Preset {
  /**
   * For `preset` in a new game. One of `official`, `mattel`, `quick`, `party`, `slow`.
   */
  name: "official" | "mattel" | "quick" | "party" | "slow";
  title: string;
  description: string;
  /**
   * What it changes.
   */
  rules: RuleChoices;
}
export interface Card {
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  card: CardName;
  color: Color | null;
  points: number;
  description: string;
  /**
   * By deck, with no Blank written on.
   */
  copies: {
    [k: string]: number;
  };
}
export interface Effect {
  /**
   * For `effect` in `custom_cards`. One of `extra_turn`, `next_draws_until_color`, `next_draws`, `others_draw`, `skip_next`, `reverse`.
   */
  name: "extra_turn" | "next_draws_until_color" | "next_draws" | "others_draw" | "skip_next" | "reverse";
  description: string;
  takes_count: boolean;
}
/**
 * Means from simulated rounds between `medium` bots, with the official rules.
 */
export interface GameLength {
  seats: number;
  hand_size: number;
  /**
   * By all the seats together.
   */
  turns_per_round: number;
  rounds_to_500: number;
  /**
   * Where the lowest total wins.
   */
  rounds_to_500_lowest: number;
}
export interface NewBot {
  /**
   * One of `easy`, `medium`, `hard`.
   */
  bot: "easy" | "medium" | "hard";
}
export interface BotSeat {
  seat: number;
}
export interface PlayerSeat {
  seat: number;
}
export interface InvitationList {
  /**
   * The address of the next page.
   */
  next: string | null;
  /**
   * The same, as a value for `cursor`.
   */
  next_cursor: string | null;
  results: Invitation[];
}
export interface Invitation {
  /**
   * Null with no invitation, or if their account is gone.
   */
  sender: Player | null;
  /**
   * Null with no invitation, or if the time was not kept.
   */
  sent_at: string | null;
  player: Player;
  state: "pending" | "accepted" | "declined";
  /**
   * It is the host's, and unanswered.
   */
  holds_seat: boolean;
}
/**
 * One of the two.
 */
export interface Invitee {
  username?: string | null;
  /**
   * A player's id.
   */
  player?: string | null;
}
export interface InviteList {
  /**
   * The address of the next page.
   */
  next: string | null;
  /**
   * The same, as a value for `cursor`.
   */
  next_cursor: string | null;
  results: Invite[];
}
export interface Invite {
  /**
   * If it were dealt as it stands. Null unless it waits.
   */
  will_be_rated: boolean | null;
  /**
   * Null if it is rated or will be, or once the reason no longer shows.
   */
  unrated_because: ("practice" | "house_rules" | "bots" | "not_asked" | "guests" | "restored") | null;
  /**
   * Null with no invitation, or if their account is gone.
   */
  sender: Player | null;
  /**
   * Null with no invitation, or if the time was not kept.
   */
  sent_at: string | null;
  /**
   * The id of the game of which this is a rematch.
   */
  rematch_of: string | null;
  id: string;
  status: "waiting" | "active" | "finished" | "cancelled";
  name: string | null;
  rules: Rules;
  practice: boolean;
  /**
   * The hash of the seed from which every card comes.
   */
  commitment: string;
  seats: Seat[];
  /**
   * A seat, or -1 if no seat is the host's.
   */
  host: number;
  /**
   * The host, if they have no seat.
   */
  organiser: Player | null;
  /**
   * Only from `getInvite`, given its code.
   */
  admission?: Admission;
}
export interface Admission {
  /**
   * I have a seat, or `joinGame` would give me one.
   */
  possible: boolean;
  /**
   * That of the refusal that it would give.
   */
  code: ErrorCode | null;
  detail: string | null;
  /**
   * I have an invitation to answer.
   */
  invited: boolean;
  /**
   * The table to which quick match moved my search from here.
   */
  moved_to: string | null;
}
export interface Join {
  /**
   * Needed for a private game.
   */
  invite_code?: string | null;
  /**
   * 32 random bytes, as hex: those that you promised, once the table has closed, and otherwise new ones, chosen after you saw the commitment.
   */
  entropy?: string | null;
  /**
   * The game's `commitment`, as you saw it. Needed with `entropy`.
   */
  commitment?: string | null;
  /**
   * A promise of 32 new random bytes, as their hash. Show them to `addEntropy` once the game has a `deals_at`.
   */
  entropy_hash?: string | null;
}
export interface Entropy {
  /**
   * 32 random bytes, as hex: those that you promised, once the table has closed, and otherwise new ones, chosen after you saw the commitment.
   */
  entropy?: string | null;
  /**
   * The game's `commitment`, as you saw it. Needed with `entropy`.
   */
  commitment?: string | null;
  /**
   * A promise of 32 new random bytes, as their hash. Show them to `addEntropy` once the game has a `deals_at`.
   */
  entropy_hash?: string | null;
}
export interface GamePage {
  /**
   * The address of the next page.
   */
  next: string | null;
  /**
   * The same, as a value for `cursor`.
   */
  next_cursor: string | null;
  results: Game[];
}
export interface NewGame {
  /**
   * Everyone who plays: people and bots.
   */
  seats: number;
  /**
   * They take the last seats.
   */
  bots?: ("easy" | "medium" | "hard")[] | null;
  rules?: RuleChoices | null;
  /**
   * By default `when_full`. One of `when_full`, `by_host`.
   */
  start?: ("when_full" | "by_host") | null;
  position?: Position | null;
  /**
   * Options to start from. `rules` go on top. One of `official`, `mattel`, `quick`, `party`, `slow`.
   */
  preset?: ("official" | "mattel" | "quick" | "party" | "slow") | null;
  /**
   * By default `private`. One of `private`, `public`.
   */
  visibility?: ("private" | "public") | null;
  /**
   * Ids of players to invite. If one cannot be invited, no game is made.
   */
  players?: string[] | null;
  /**
   * By default `true`. If not, you host the game and watch it.
   */
  host_plays?: boolean | null;
  /**
   * Whether to rate it, if it meets the other conditions. By default, if public.
   */
  rated?: boolean | null;
  /**
   * Shown only to you, and to those seated or invited.
   */
  name?: string | null;
  /**
   * A promise of 32 new random bytes, as their hash. Show them to `addEntropy` once the game has a `deals_at`.
   */
  entropy_hash?: string | null;
}
/**
 * Chosen cards for the first round of a practice game. Cards not named sit it out.
 */
export interface Position {
  /**
   * One for each seat.
   *
   * @maxItems 10
   */
  hands: CardName[][];
  /**
   * Without it, a card is turned from `draw_pile`. Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  top_card?: CardName | null;
  /**
   * For a wild `top_card`. One of `red`, `yellow`, `green`, `blue`.
   */
  color?: Color | null;
  /**
   * The top card first.
   */
  draw_pile?: CardName[] | null;
  /**
   * What lies under `top_card`.
   */
  discard_pile?: CardName[] | null;
  /**
   * By default the seat left of the dealer.
   */
  turn?: number | null;
  /**
   * One of `left`, `right`.
   */
  direction?: ("left" | "right") | null;
  /**
   * By default the last seat.
   */
  dealer?: number | null;
  /**
   * One for each seat, each below `target_score`.
   */
  scores?: number[] | null;
}
export interface GameRowPage {
  /**
   * The address of the next page.
   */
  next: string | null;
  /**
   * The same, as a value for `cursor`.
   */
  next_cursor: string | null;
  results: GameRow[];
}
export interface GameRow {
  id: string;
  /**
   * Shown only to the host, and those seated or invited.
   */
  name: string | null;
  status: "waiting" | "active" | "finished" | "cancelled";
  seq: number;
  my_seat: number | null;
  my_turn: boolean;
  /**
   * I am the host, and the table is full.
   */
  my_deal: boolean;
  turn: number | null;
  turn_deadline: string | null;
  ends_at: string | null;
  /**
   * By when the seat in turn must move: the earlier of `turn_deadline` and `ends_at`.
   */
  act_by: string | null;
  updated_at: string;
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  top_card: CardName | null;
  last_move: PastMove | null;
  seats: RowSeat[];
  winners: number[];
  rules: RowRules;
}
export interface RowSeat {
  seat: number;
  /**
   * Null for a bot, an open seat or a deleted account.
   */
  username: string | null;
  /**
   * A program plays the account of that name.
   */
  bot_account: boolean;
  /**
   * One of `easy`, `medium`, `hard`.
   */
  bot: ("easy" | "medium" | "hard") | null;
  state: "open" | "playing" | "resigned" | "away" | "vacation";
  card_count: number;
  place: number | null;
  outcome: ("won" | "lost" | "resigned" | "undecided") | null;
}
/**
 * The options that say how long a game is.
 */
export interface RowRules {
  turn_seconds: number;
  max_rounds: number | null;
  target_score: number;
  /**
   * One of `winner`, `lowest`.
   */
  scoring: "winner" | "lowest";
  /**
   * Whether a vacation stops a player's clock here.
   */
  vacations: boolean;
}
export interface QuickMatch {
  /**
   * One of `official`, `mattel`, `quick`, `party`, `slow`.
   */
  preset: "official" | "mattel" | "quick" | "party" | "slow";
  /**
   * Everyone, with you.
   */
  seats: number;
  /**
   * Whether bot accounts may be your opponents.
   */
  bots?: boolean | null;
  /**
   * A promise of 32 new random bytes, as their hash. Show them to `addEntropy` once the game has a `deals_at`.
   */
  entropy_hash?: string | null;
}
export interface Rematch {
  /**
   * `playAgain` opens one that is `possible`, and joins one that is `offered` or that I have `declined`. One that is `missed` has no seat left for me. It is `impossible` if too few players could come.
   */
  state: "possible" | "offered" | "declined" | "seated" | "missed" | "impossible";
  /**
   * The new game, if it has a seat for me.
   */
  game: Invite | null;
}
export interface Promise {
  /**
   * A promise of 32 new random bytes, as their hash. Show them to `addEntropy` once the game has a `deals_at`.
   */
  entropy_hash?: string | null;
}
/**
 * A whole game that is over.
 */
export interface GameRecord {
  format: "uno-game-record";
  version: 1;
  game: string;
  rules_version: number;
  /**
   * As stored. One that is absent is off.
   */
  rules: RuleChoices;
  commitment: string;
  seed: string;
  /**
   * By seat.
   */
  entropy: (string | null)[];
  /**
   * By seat. No hash or signature covers these names.
   */
  players: (string | null)[];
  moves: RecordedMove[];
  events: RecordedEvent[];
  receipt: Receipt;
  key: Key;
}
export interface JoinRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "join";
  entropy?: string;
  entropy_hash?: string;
}
export interface AddEntropyRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "add_entropy";
  entropy: string;
}
export interface PromiseEntropyRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "promise_entropy";
  entropy_hash: string;
}
export interface InviteRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "invite";
}
export interface WithdrawRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "withdraw";
}
export interface AddBotRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "add_bot";
  bot: string;
}
export interface RemoveBotRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "remove_bot";
  target: number;
}
export interface RemovePlayerRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "remove_player";
  target: number;
}
export interface LeaveRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "leave";
}
export interface StartRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "start";
}
export interface CancelRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "cancel";
}
export interface PlayRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "play";
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  card: CardName;
  /**
   * For a wild, and for `choose_color`. One of `red`, `yellow`, `green`, `blue`.
   */
  color?: Color;
  /**
   * A seat, for a card that swaps hands.
   */
  swap_with?: number;
  /**
   * Calls UNO with the play.
   */
  uno?: boolean;
}
export interface DrawRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "draw";
}
export interface PassRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "pass";
}
export interface AcceptDrawRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "accept_draw";
}
export interface ChallengeRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "challenge";
}
export interface ChooseColorRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "choose_color";
  /**
   * For a wild, and for `choose_color`. One of `red`, `yellow`, `green`, `blue`.
   */
  color: Color;
  /**
   * A seat, for a card that swaps hands.
   */
  swap_with?: number;
}
export interface CallUnoRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "call_uno";
}
export interface CatchUnoRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "catch_uno";
}
export interface ResignRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "resign";
}
export interface ComeBackRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "come_back";
}
export interface TimeoutRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "timeout";
}
export interface CloseUnoWindowRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "close_uno_window";
}
export interface TimeLimitRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "time_limit";
}
export interface StartVacationRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "start_vacation";
  until_ms: number;
}
export interface EndVacationRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "end_vacation";
}
export interface SetForcedMovesRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "set_forced_moves";
  /**
   * One of `off`, `draw`, `draw_and_accept`.
   */
  mode: "off" | "draw" | "draw_and_accept";
}
export interface CreateRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "create";
  entropy_hash?: string;
}
export interface DeclineRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "decline";
}
export interface ExpireRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "expire";
}
export interface CloseTableRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "close_table";
}
export interface DealRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "deal";
}
export interface OutageRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "outage";
  length_ms: number;
}
export interface ExtendTimeLimitRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "extend_time_limit";
  length_ms: number;
}
export interface ClockSetBackRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "clock_set_back";
  length_ms: number;
}
export interface StopRecordedMove {
  seq: number;
  seat: number;
  /**
   * One of `player`, `bot`, `timer`, `system`.
   */
  by: "player" | "bot" | "timer" | "system";
  at_ms: number;
  type: "stop";
}
export interface GameCreatedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "game_created";
  commitment: string;
  rules_version: number;
  /**
   * As stored. One that is absent is off.
   */
  rules: RuleChoices;
  seats: number;
  /**
   * Items: One of `easy`, `medium`, `hard`.
   */
  bots: ("easy" | "medium" | "hard")[];
  start: "when_full" | "by_host";
  practice: boolean;
  /**
   * Absent if the host has seat 0.
   */
  hosted_by?: "seat" | "organiser" | "nobody";
  waits_for_promises?: boolean;
  /**
   * Under `nobody`, in a practice game.
   */
  private: {
    [k: string]: SealedPosition;
  };
}
export interface SealedPosition {
  position: RecordedPosition;
}
export interface RecordedPosition {
  hands: CardName[][];
  dealer: number;
  turn: number;
  scores: number[];
  direction: "left" | "right";
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  top_card: CardName | null;
  color: Color | null;
  /**
   * Items: Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  draw_pile: CardName[];
  /**
   * Items: Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  discard_pile: CardName[];
}
export interface PlayerJoinedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "player_joined";
  seat: number;
  private: {};
}
export interface EntropyAddedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "entropy_added";
  seat: number;
  entropy: string;
  private: {};
}
export interface EntropyPromisedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "entropy_promised";
  seat: number;
  entropy_hash: string;
  private: {};
}
export interface TableClosedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "table_closed";
  private: {};
}
export interface PlayerLeftRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "player_left";
  seat: number;
  reason?: "removed";
  private: {};
}
export interface PlayerInvitedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "player_invited";
  seat: number | null;
  private: {};
}
export interface InvitationDeclinedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "invitation_declined";
  private: {};
}
export interface InvitationWithdrawnRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "invitation_withdrawn";
  seat: number | null;
  private: {};
}
export interface BotAddedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "bot_added";
  seat: number;
  /**
   * One of `easy`, `medium`, `hard`.
   */
  bot: "easy" | "medium" | "hard";
  private: {};
}
export interface BotRemovedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "bot_removed";
  seat: number;
  private: {};
}
export interface GameCancelledRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "game_cancelled";
  reason: "cancelled" | "host_left" | "everyone_left" | "expired" | "stopped";
  private: {};
}
export interface GameStartedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "game_started";
  /**
   * Each seat's number before the deal.
   */
  kept_seats: number[];
  private: {};
}
export interface DrewForDealerRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "drew_for_dealer";
  seat: number;
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  card: CardName;
  private: {};
}
export interface RoundStartedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "round_started";
  round: number;
  seat: number;
  direction: "left" | "right";
  scores?: number[];
  private: {};
}
export interface HandReceivedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "hand_received";
  seat: number;
  count: number;
  reason: "deal" | "swap" | "shuffle" | "pass";
  /**
   * By the seat that saw them.
   */
  private: {
    [k: string]: ShownCards;
  };
}
export interface ShownCards {
  /**
   * Items: Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  cards: CardName[];
}
export interface CardReturnedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "card_returned";
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  card: CardName;
  private: {};
}
export interface CardTurnedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "card_turned";
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  card: CardName;
  color: Color | null;
  private: {};
}
export interface ColorChosenRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "color_chosen";
  seat: number;
  color: Color;
  private: {};
}
export interface CardPlayedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "card_played";
  seat: number;
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  card: CardName;
  color: Color;
  private: {};
}
export interface CardsDrawnRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "cards_drawn";
  seat: number;
  count: number;
  reason: "turn" | "timeout" | "card_effect" | "bluff" | "wrong_challenge" | "missed_uno";
  /**
   * By the seat that saw them.
   */
  private: {
    [k: string]: ShownCards;
  };
}
export interface PileReshuffledRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "pile_reshuffled";
  count: number;
  private: {};
}
export interface TurnPassedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "turn_passed";
  seat: number;
  private: {};
}
export interface TurnSkippedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "turn_skipped";
  seat: number;
  private: {};
}
export interface TurnTimedOutRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "turn_timed_out";
  seat: number;
  private: {};
}
export interface ExtraTurnRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "extra_turn";
  seat: number;
  private: {};
}
export interface DirectionChangedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "direction_changed";
  direction: "left" | "right";
  private: {};
}
export interface HandsSwappedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "hands_swapped";
  seat: number;
  /**
   * The other seat involved.
   */
  target: number;
  private: {};
}
export interface HandsShuffledRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "hands_shuffled";
  seat: number;
  private: {};
}
export interface HandsPassedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "hands_passed";
  seat: number;
  direction: "left" | "right";
  private: {};
}
export interface JumpedInRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "jumped_in";
  seat: number;
  /**
   * The other seat involved.
   */
  target: number;
  private: {};
}
export interface DrawPendingRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "draw_pending";
  seat: number;
  count: number;
  private: {};
}
export interface DrawDroppedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "draw_dropped";
  seat: number;
  count: number;
  private: {};
}
export interface HandShownRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "hand_shown";
  seat: number;
  /**
   * The other seat involved.
   */
  target: number;
  count: number;
  /**
   * By the seat that saw them.
   */
  private: {
    [k: string]: ShownCards;
  };
}
export interface ChallengeDecidedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "challenge_decided";
  seat: number;
  /**
   * The other seat involved.
   */
  target: number;
  reason: "guilty" | "innocent";
  private: {};
}
export interface UnoCalledRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "uno_called";
  seat: number;
  private: {};
}
export interface UnoWindowOpenedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "uno_window_opened";
  seat: number;
  private: {};
}
export interface UnoCaughtRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "uno_caught";
  seat: number;
  /**
   * The other seat involved.
   */
  target: number;
  private: {};
}
export interface UnoWindowClosedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "uno_window_closed";
  seat: number;
  /**
   * One of `safe`, `penalty`.
   */
  reason: "safe" | "penalty";
  private: {};
}
export interface PlayerResignedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "player_resigned";
  seat: number;
  count: number;
  private: {};
}
export interface PlayerAwayRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "player_away";
  seat: number;
  private: {};
}
export interface PlayerBackRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "player_back";
  seat: number;
  private: {};
}
export interface VacationStartedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "vacation_started";
  seat: number;
  seconds: number;
  private: {};
}
export interface VacationEndedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "vacation_ended";
  seat: number;
  private: {};
}
export interface OutageRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "outage";
  seconds: number;
  private: {};
}
export interface TimeLimitExtendedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "time_limit_extended";
  seconds: number;
  private: {};
}
export interface ClockSetBackRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "clock_set_back";
  seconds: number;
  private: {};
}
export interface ForcedMovesSetRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "forced_moves_set";
  seat: number;
  mode: "off" | "draw" | "draw_and_accept";
  private: {};
}
export interface RoundEndedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "round_ended";
  round: number;
  points: number;
  hands: CardName[][];
  hand_points: number[];
  scores: number[];
  seat: number | null;
  reason: "went_out" | "blocked" | "too_long" | "time_limit";
  private: {};
}
export interface GameEndedRecordedEvent {
  /**
   * 0, 1, 2 … with no gaps, the same for every viewer.
   */
  seq: number;
  at: string;
  /**
   * Who made the move that led to it.
   */
  by: "player" | "bot" | "timer" | "system";
  hash: string;
  type: "game_ended";
  winners: number[];
  scores: number[];
  reason:
    "target_score" | "max_rounds" | "stalemate" | "last_player" | "only_bots" | "abandoned" | "stopped" | "time_limit";
  private: {};
}
export interface Key {
  key_id: string;
  algorithm: string;
  /**
   * As hex.
   */
  public_key: string;
}
export interface LogProof {
  /**
   * Of the game's entry, from 0.
   */
  index: number;
  /**
   * A signed note, as `/log/checkpoint` gives.
   */
  checkpoint: string;
  /**
   * The inclusion proof, as hex, from the leaf upwards.
   */
  hashes: string[];
}
export interface DeviceOfMovesPage {
  /**
   * The address of the next page.
   */
  next: string | null;
  /**
   * The same, as a value for `cursor`.
   */
  next_cursor: string | null;
  results: DeviceOfMoves[];
}
/**
 * The device that made my moves from `seq` on, until the next of these.
 */
export interface DeviceOfMoves {
  seq: number;
  /**
   * Its id. Null if the server moved for me, outside any request of mine.
   */
  device: string | null;
  device_name: string;
  signed_in_at: string | null;
  /**
   * Whether it has been signed out since.
   */
  signed_out: boolean;
}
export interface KeyList {
  /**
   * The present key first, then every one that has signed before.
   */
  keys: Key[];
}
export interface TournamentPage {
  /**
   * The address of the next page.
   */
  next: string | null;
  /**
   * The same, as a value for `cursor`.
   */
  next_cursor: string | null;
  results: Tournament[];
}
export interface Tournament {
  id: string;
  name: string;
  status: "waiting" | "active" | "finished" | "cancelled";
  end_reason: ("played" | "too_few_entrants" | "cancelled" | "organiser_gone" | "expired") | null;
  /**
   * The latest to be seated, or 0. The final is the one after `rounds`.
   */
  round: number;
  /**
   * Null unless it waits for a time that is set.
   */
  next_round_at: string | null;
  /**
   * It grows when the entrants, the tables or the standings change.
   */
  revision: number;
  /**
   * How many are not withdrawn.
   */
  entrants: number;
  /**
   * Null once their account is deleted.
   */
  organiser: Player | null;
  /**
   * Shown only to the organiser and the entrants.
   */
  invite_code: string | null;
  /**
   * Null if I have never joined.
   */
  me: MyEntry | null;
  /**
   * One of `private`, `public`.
   */
  visibility: "private" | "public";
  rounds: number;
  table_size: number;
  round_seconds: number;
  rules: Rules;
  starts_at: string | null;
  keep_schedule: boolean;
  final: boolean;
  rated: boolean;
  bots: boolean;
  created_at: string;
}
export interface MyEntry {
  /**
   * Why I am seated in no more rounds.
   */
  withdrawn: ("left" | "absent" | "removed" | "banned" | "deleted") | null;
  rank: number | null;
  points: number;
  /**
   * The id of my game in this round, until it is over.
   */
  game: string | null;
}
export interface NewTournament {
  name: string;
  rounds: number;
  /**
   * The most who sit at one table.
   */
  table_size: number;
  /**
   * Each game's `time_limit_seconds`.
   */
  round_seconds: number;
  /**
   * Options to start from. `rules` go on top. One of `official`, `mattel`, `quick`, `party`, `slow`.
   */
  preset?: ("official" | "mattel" | "quick" | "party" | "slow") | null;
  /**
   * `partners` is refused. The tournament sets the time limit, and has no vacations.
   */
  rules?: RuleChoices | null;
  /**
   * Without it, the organiser starts it.
   */
  starts_at?: string | null;
  /**
   * Seat no round sooner than `round_seconds` after the one before.
   */
  keep_schedule?: boolean | null;
  /**
   * Add one game for the best `table_size`, whose places are the top ranks.
   */
  final?: boolean | null;
  /**
   * Rate those of its games that meet the other conditions. By default, no.
   */
  rated?: boolean | null;
  /**
   * Whether bot accounts may enter. By default, no.
   */
  bots?: boolean | null;
  /**
   * By default `private`. One of `private`, `public`.
   */
  visibility?: ("private" | "public") | null;
}
export interface JoinTournament {
  /**
   * Needed the first time, if it is private.
   */
  invite_code?: string | null;
}
export interface LeaveTournament {
  invite_code?: string | null;
}
export interface RemoveEntrant {
  player: string;
}
export interface EntrantPage {
  /**
   * The address of the next page.
   */
  next: string | null;
  /**
   * The same, as a value for `cursor`.
   */
  next_cursor: string | null;
  results: Entrant[];
}
/**
 * A row of a tournament's standings.
 */
export interface Entrant {
  /**
   * From 1. Those whom nothing parts share one.
   */
  rank: number;
  /**
   * Null once the account is deleted.
   */
  player: Player | null;
  /**
   * The unrounded sum.
   */
  points: number;
  wins: number;
  /**
   * The mean of their `points`, counting each meeting.
   */
  opponents_points: number;
  withdrawn: boolean;
  /**
   * Those in which the entrant was seated.
   */
  rounds: RoundResult[];
}
export interface RoundResult {
  round: number;
  /**
   * Null for a bye.
   */
  game: string | null;
  /**
   * Null for a bye, and for a game that is running or was stopped.
   */
  place: number | null;
  /**
   * Null while the game is running. The final gives 0.
   */
  points: number | null;
  absent: boolean;
}
export interface NewReport {
  /**
   * The id of the player to report.
   */
  player: string;
  /**
   * The game in which it happened.
   */
  game?: string | null;
  /**
   * One of `name`, `harassment`, `spam`, `cheating`, `stalling`, `other`.
   */
  reason: "name" | "harassment" | "spam" | "cheating" | "stalling" | "other";
  /**
   * For the moderators.
   */
  text?: string | null;
}
export interface Report {
  id: string;
  /**
   * The id of the player who was reported, or empty if they have left.
   */
  player: string;
  game: string | null;
  /**
   * One of `name`, `harassment`, `spam`, `cheating`, `stalling`, `other`.
   */
  reason: "name" | "harassment" | "spam" | "cheating" | "stalling" | "other";
  text: string;
  created_at: string;
}
export interface Export {
  account: Account;
  created_at: string;
  former_names: FormerName[];
  start_over_at: string | null;
  devices: Device[];
  identities: Identity[];
  /**
   * Of the codes themselves, only hashes are kept.
   */
  codes: KeptCode[];
  unsent_mail: UnsentMail[];
  /**
   * The end of my latest ban.
   */
  banned_until: string | null;
  ban_reason: string | null;
  blocks: Contact[];
  /**
   * As I see them. `exportRecords` has their moves.
   */
  games: Game[];
  idempotency_keys: KeptKeys;
  push_targets: NewPushTarget[];
  /**
   * The pushes of the last seven days.
   */
  deliveries: Delivery[];
  mail_subscription: MailSubscription;
  /**
   * The ids of those that wait for the next digest.
   */
  unmailed_notices: string[];
  inbox: Notice[];
  vacations: PastVacation[];
  rating: Rating | null;
  record: Tally;
  records_between: KeptRecord[];
  game_results: KeptResult[];
  friends: Contact[];
  /**
   * Those that wait, or were dealt just now.
   */
  quick_matches: KeptSearch[];
  /**
   * The ids of the games that I host without a seat.
   */
  organised: string[];
  invitations_received: KeptInvitation[];
  invitations_sent: KeptInvitation[];
  /**
   * Games' ids.
   */
  invited_to: string[];
  /**
   * Those since signed out too.
   */
  devices_of_moves: DeviceInGame[];
  tournaments_organised: Tournament[];
  tournaments_entered: KeptEntry[];
  reports_made: Report[];
  reports_about_me: Complaint[];
  /**
   * What moderators have done about me.
   */
  moderation: Sanction[];
}
export interface FormerName {
  username: string;
  held_until: string;
  /**
   * By a moderator.
   */
  taken_away: boolean;
}
export interface KeptCode {
  /**
   * `recovery`, `reset`, `confirmation` or `start_over`.
   */
  purpose: string;
  created_at: string;
  expires_at: string | null;
}
export interface UnsentMail {
  purpose: string;
  address: string;
}
/**
 * There is one for each move, and each holds only an answer that I have had. So, a count.
 */
export interface KeptKeys {
  count: number;
  oldest_at: string | null;
}
export interface PastVacation {
  starts_at: string;
  ends_at: string;
}
export interface KeptRecord {
  played: number;
  /**
   * I won, and they did not.
   */
  won: number;
  /**
   * They won, and I did not.
   */
  lost: number;
  /**
   * We both won, or neither did.
   */
  undecided: number;
  /**
   * The other player's id.
   */
  player: string;
}
export interface KeptResult {
  game: string;
  result: "won" | "lost" | "resigned" | "undecided";
  /**
   * Null unless the game was rated as a contest for me.
   */
  rated_place: number | null;
}
export interface KeptSearch {
  game: string;
  bots: boolean;
}
export interface KeptInvitation {
  game: string;
  /**
   * The id of the player who was invited.
   */
  player: string;
  /**
   * One of `pending`, `accepted`, `declined`, `withdrawn`, `removed`.
   */
  state: "pending" | "accepted" | "declined" | "withdrawn" | "removed";
}
export interface DeviceInGame {
  seq: number;
  /**
   * Its id. Null if the server moved for me, outside any request of mine.
   */
  device: string | null;
  device_name: string;
  signed_in_at: string | null;
  /**
   * Whether it has been signed out since.
   */
  signed_out: boolean;
  game: string;
}
export interface KeptEntry {
  tournament: Tournament;
  /**
   * Null if I went before I was ever seated.
   */
  standing: Entrant | null;
}
/**
 * A report about me, without whatever would tell who made it.
 */
export interface Complaint {
  reason: string;
  day: string;
  closed: boolean;
}
export interface Sanction {
  /**
   * One of `ban`, `lift_ban`, `rename`, `reset_rating`, `sign_out`, `end_game`, `close_report`.
   */
  action: "ban" | "lift_ban" | "rename" | "reset_rating" | "sign_out" | "end_game" | "close_report";
  at: string;
  change: string;
  reason: string;
}
export interface Overview {
  /**
   * My unfinished games: my turns by `act_by`, tables that I must deal, then running and waiting games, the newest of each first. Those that I host with no seat are included.
   */
  games: GameRow[];
  /**
   * My last 10 to finish, the latest first.
   */
  recent: RecentRow[];
  /**
   * Null when not on vacation.
   */
  vacation_until: string | null;
  /**
   * The newest 100.
   */
  invitations: Invite[];
  /**
   * Notices in my inbox, counted up to 1000.
   */
  unread: number;
  /**
   * For `listChanges` or `streamChanges`, to hear of all that follows.
   */
  cursor: string;
}
export interface RecentRow {
  id: string;
  /**
   * Shown only to the host, and those seated or invited.
   */
  name: string | null;
  status: "waiting" | "active" | "finished" | "cancelled";
  seq: number;
  my_seat: number | null;
  my_turn: boolean;
  /**
   * I am the host, and the table is full.
   */
  my_deal: boolean;
  turn: number | null;
  turn_deadline: string | null;
  ends_at: string | null;
  /**
   * By when the seat in turn must move: the earlier of `turn_deadline` and `ends_at`.
   */
  act_by: string | null;
  updated_at: string;
  /**
   * Such as `red-7`, `blue-skip` or `wild-draw4`.
   */
  top_card: CardName | null;
  last_move: PastMove | null;
  seats: RowSeat[];
  winners: number[];
  rules: RowRules;
  /**
   * I have not read the notice of its end.
   */
  unread: boolean;
}
/**
 * An error (RFC 9457). With a 4xx, the request changed nothing.
 */
export interface Problem {
  title: string;
  status: number;
  /**
   * Stable, for programs. More codes may be added.
   */
  code: ErrorCode;
  /**
   * A sentence that a player could be shown.
   */
  detail: string;
  /**
   * With `stale_state`: the current one.
   */
  seq?: number;
  /**
   * With `banned`: when it ends.
   */
  until?: string;
  /**
   * With `banned`: why. With `not_found`, for a game that I could once see: `started`, `cancelled`, `removed`, `withdrawn`, `declined`, `left` or `blocked`.
   */
  reason?: string;
  /**
   * With `proof_needed`: the account's ways in, as `getProof` has them.
   */
  ways?: string[];
  /**
   * With `invalid_request`: causes by field, such as `rules.hand_size`.
   */
  errors?: {
    [k: string]: string[];
  };
}
