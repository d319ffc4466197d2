<node>
  <interface name="org.cyberchess.Game1">
    <!--
     Starts a game from the standard position, without asking and without a clock.
     -->
    <method name="NewGame">
    </method>
    <!--
     Starts a game without asking, and keeps one that is under way in a slot. Each of the terms may be left out:
     "white" and "black" ("human" or "engine"), "white_name", "black_name", "level", "clock" (as for SetClock), and
     "start" ("chess960", a FEN, or "odds:" and the letter of a piece).
     -->
    <method name="StartGame">
      <arg name="terms" type="a{ss}" direction="in"/>
    </method>
    <!--
     Makes a move given in SAN, in UCI or in words.
     Errors: NotUnderstood, IllegalMove, AmbiguousMove, GameOver, NotNow.
     -->
    <method name="Move">
      <arg name="words" type="s" direction="in"/>
    </method>
    <!--
     Takes any line that a player could say: a move, a command or an answer. The board may answer with a question.
     -->
    <method name="Say">
      <arg name="words" type="s" direction="in"/>
    </method>
    <!--
     Say, for someone who sees the position "fen" and plays "white", "black" or "" for either. It gives Stale if the
     position has changed, unless the FEN is empty, and NotNow for whatever is the other side's to say.
     With a side, a refusal is not said aloud.
     -->
    <method name="SayAt">
      <arg name="fen" type="s" direction="in"/>
      <arg name="side" type="s" direction="in"/>
      <arg name="words" type="s" direction="in"/>
    </method>
    <!--
     SayAt for a button: it takes the code of a command, such as "take-back", "move:e2e4" or one from Choices.
     -->
    <method name="Command">
      <arg name="fen" type="s" direction="in"/>
      <arg name="side" type="s" direction="in"/>
      <arg name="code" type="s" direction="in"/>
    </method>
    <!--
     Tells which sides the caller's players hold, until its next call or until it leaves the bus. Nobody else can
     then move, resign or agree for such a side. One that another holds gives NotNow.
     -->
    <method name="HoldSides">
      <arg name="sides" type="as" direction="in"/>
    </method>
    <!--
     Starts a game from a position, which the gantry sets up.
     -->
    <method name="SetUp">
      <arg name="fen" type="s" direction="in"/>
    </method>
    <!--
     Starts a game from a position in which the pieces already stand. Pieces then tells where the others belong.
     -->
    <method name="Assume">
      <arg name="fen" type="s" direction="in"/>
    </method>
    <!--
     Sets up a recorded game, whose moves are in UCI. Say then takes "next", "back", "continue", "pause" and
     "play from here".
     -->
    <method name="Review">
      <arg name="fen" type="s" direction="in"/>
      <arg name="moves" type="as" direction="in"/>
    </method>
    <!--
     Review for the game with that number, counted from 1, in up to 4 MB of PGN.
     -->
    <method name="ReviewPgn">
      <arg name="text" type="s" direction="in"/>
      <arg name="number" type="u" direction="in"/>
    </method>
    <!--
     Sets the clock of a game that has not begun, as "none", "5+3", "5d3", "30/move", "60/game" or "40/90+30,30+30".
     -->
    <method name="SetClock">
      <arg name="control" type="s" direction="in"/>
    </method>
    <!--
     Seats a "human" or the "engine" on each side, for this game and later ones, without asking. A level of 0 leaves
     it as it is.
     -->
    <method name="SetPlayers">
      <arg name="white" type="s" direction="in"/>
      <arg name="black" type="s" direction="in"/>
      <arg name="level" type="q" direction="in"/>
    </method>
    <!--
     Has the file at LichessTokenFile read again. The token itself never crosses the bus.
     -->
    <method name="ReloadLichessToken">
    </method>
    <!--
     Challenges a user of Lichess. What comes of it is Said.
     -->
    <method name="Challenge">
      <arg name="user" type="s" direction="in"/>
    </method>
    <!--
     Saves the game in a slot, in the place of any that is there. 0 is the game's own slot, or the first free one.
     -->
    <method name="Save">
      <arg name="slot" type="u" direction="in"/>
    </method>
    <!--
     Loads a saved game without asking, and has the gantry set it up. An unfinished one can be resumed later.
     -->
    <method name="Load">
      <arg name="slot" type="u" direction="in"/>
    </method>
    <!--
     The slots that are in use, each with a few words on its game.
     -->
    <method name="ListSaves">
      <arg name="slots" type="a(us)" direction="out"/>
    </method>
    <!--
     The same few words on the game that is on the board, paused or not. They are empty unless one is under way.
     -->
    <method name="UnfinishedGame">
      <arg name="about" type="s" direction="out"/>
    </method>
    <!--
     A saved game as JSON, which another board can import.
     -->
    <method name="ExportSave">
      <arg name="slot" type="u" direction="in"/>
      <arg name="json" type="s" direction="out"/>
    </method>
    <!--
     Puts such a game, of up to 4 MB, in the first free slot.
     -->
    <method name="ImportSave">
      <arg name="json" type="s" direction="in"/>
      <arg name="slot" type="u" direction="out"/>
    </method>
    <!--
     The number and the result of each game that has been played here. A damaged file has "unreadable".
     -->
    <method name="ListArchive">
      <arg name="games" type="a(us)" direction="out"/>
    </method>
    <!--
     One of those games as PGN. For a damaged file, InvalidArgument names it and tells what is wrong.
     -->
    <method name="ArchivedGame">
      <arg name="number" type="u" direction="in"/>
      <arg name="pgn" type="s" direction="out"/>
    </method>
    <!--
     The game on the board as PGN.
     -->
    <method name="Pgn">
      <arg name="pgn" type="s" direction="out"/>
    </method>
    <!--
     Its first position, and the one after each move.
     -->
    <method name="Positions">
      <arg name="fens" type="as" direction="out"/>
    </method>
    <!--
     Takes the next piece, of up to a second, of mono sound from a microphone of the caller's, which it names as it
     likes. With a side, that is the player's headset. "over" is "voice" while the caller plays the board's voice,
     "stop" if that says "stop", and else "". At most four microphones are heard at once.
     -->
    <method name="Listen">
      <arg name="microphone" type="s" direction="in"/>
      <arg name="side" type="s" direction="in"/>
      <arg name="over" type="s" direction="in"/>
      <arg name="rate" type="u" direction="in"/>
      <arg name="samples" type="an" direction="in"/>
    </method>
    <!--
     The sound of something that was Uttered, as mono samples at 16 kHz.
     -->
    <method name="Pronounce">
      <arg name="kind" type="s" direction="in"/>
      <arg name="text" type="s" direction="in"/>
      <arg name="samples" type="an" direction="out"/>
    </method>
    <!--
     Sets and stores the pitches between which a whistle counts, from 1,100 to 4,000 Hz.
     -->
    <method name="SetWhistle">
      <arg name="low" type="q" direction="in"/>
      <arg name="high" type="q" direction="in"/>
    </method>
    <!--
     Closes the microphones until the caller leaves the bus, so that it can open them itself.
     -->
    <method name="LendMicrophone">
    </method>
    <!--
     Plays mono sound at 16 kHz into the microphone, and returns when it is over.
     -->
    <method name="Hear">
      <arg name="samples" type="an" direction="in"/>
    </method>
    <!--
     Returns after that much of the game's time, up to a day. Virtual time passes only during this and WaitUntil.
     -->
    <method name="Wait">
      <arg name="seconds" type="d" direction="in"/>
    </method>
    <!--
     Returns once the magnet has let go of the last piece ("carried"), or all has been confirmed ("at-rest").
     -->
    <method name="WaitUntil">
      <arg name="condition" type="s" direction="in"/>
    </method>
    <!--
     The link that opens the web page, with its token. It is no property, as anyone may read those.
     Errors: Unavailable.
     -->
    <method name="WebLink">
      <arg name="link" type="s" direction="out"/>
    </method>
    <!--
     The board says something.
     -->
    <signal name="Said">
      <arg name="text" type="s"/>
    </signal>
    <!--
     All that one event has given the voice. Each has its kind: "chime" with its name, or with its text "essential",
     "reply", which the next event makes stale, or "urgent", which goes first.
     -->
    <signal name="Uttered">
      <arg name="utterances" type="a(ss)"/>
    </signal>
    <!--
     The microphone caught something that was meant for the board.
     -->
    <signal name="Heard">
      <arg name="words" type="s"/>
    </signal>
    <!--
     It caught a whistle.
     -->
    <signal name="Whistled">
    </signal>
    <!--
     A move was accepted, and led to that position.
     -->
    <signal name="Moved">
      <arg name="uci" type="s"/>
      <arg name="san" type="s"/>
      <arg name="fen" type="s"/>
    </signal>
    <!--
     A move or a command was turned down.
     -->
    <signal name="Refused">
      <arg name="reason" type="s"/>
    </signal>
    <!--
     The board waits for an answer. See Question and Offers.
     -->
    <signal name="Asked">
      <arg name="question" type="s"/>
      <arg name="offers" type="as"/>
    </signal>
    <!--
     Someone in an online game has written something. Show it as plain text.
     -->
    <signal name="Chat">
      <arg name="from" type="s"/>
      <arg name="text" type="s"/>
    </signal>
    <!--
     Someone wants their screen to show the board from the other side: the caller with this unique name on the bus,
     the client of Seats1 with this name, or with "" someone at the table.
     -->
    <signal name="Flipped">
      <arg name="by" type="s"/>
    </signal>
    <!--
     The game has ended, for a reason such as "checkmate".
     -->
    <signal name="Over">
      <arg name="result" type="s"/>
      <arg name="reason" type="s"/>
    </signal>
    <!--
     What the board has in the place of a game: "puzzle", "mistake", "recorded", "dictation", or "".
     -->
    <property name="Activity" type="s" access="read"/>
    <!--
     The side that the question is for, or "" if either may answer.
     -->
    <property name="Addressee" type="s" access="read"/>
    <!--
     The review that is being made, or else the last, as JSON. It is empty if there is none.
     -->
    <property name="Analysis" type="s" access="read"/>
    <!--
     The words for a screen to show: LastSaid with the open question, or words in passing such as a menu's offer.
     -->
    <property name="Caption" type="s" access="read"/>
    <!--
     The answers to what the board waits for, if that is not just a move: each is a code for Command, and its label.
     -->
    <property name="Choices" type="a(ss)" access="read"/>
    <!--
     White's and Black's milliseconds, and "white", "black" or "" for the clock that runs. While one does, this is
     brought up to date every second.
     -->
    <property name="Clocks" type="(tts)" access="read"/>
    <!--
     The position.
     -->
    <property name="Fen" type="s" access="read"/>
    <!--
     The moves so far, in SAN.
     -->
    <property name="History" type="as" access="read"/>
    <!--
     What alone speaks for White and for Black: "headset", "program", "client:" and a name from Seats1, or "".
     -->
    <property name="Holders" type="(ss)" access="read"/>
    <!--
     What the board said last.
     -->
    <property name="LastSaid" type="s" access="read"/>
    <!--
     The moves that can be made, in UCI. Castling is the king's two-square move, or in Chess960 its move onto the rook.
     -->
    <property name="LegalMoves" type="as" access="read"/>
    <!--
     The engine's level, from 1 to 10.
     -->
    <property name="Level" type="q" access="read"/>
    <!--
     Where the token for Lichess is read from. It is empty if nothing is stored.
     -->
    <property name="LichessTokenFile" type="s" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     What White and Black are called, or "".
     -->
    <property name="Names" type="(ss)" access="read"/>
    <!--
     What is amiss but does not stop play, such as a missing microphone: a sentence each.
     -->
    <property name="Notices" type="as" access="read"/>
    <!--
     The moves that the question proposes, in UCI. "yes" takes the first.
     -->
    <property name="Offers" type="as" access="read"/>
    <!--
     The physical piece in each occupied cell, as a letter of FEN or "?" if unknown. It lags behind Fen while the
     gantry works.
     -->
    <property name="Pieces" type="a{ss}" access="read"/>
    <!--
     Who plays White and Black: "human", "engine" or "online".
     -->
    <property name="Players" type="(ss)" access="read"/>
    <!--
     What the board waits to be told, such as "move" or "promotion". It is empty if nothing.
     -->
    <property name="Question" type="s" access="read"/>
    <!--
     "1-0", "0-1", "1/2-1/2", or "*" while the game goes on.
     -->
    <property name="Result" type="s" access="read"/>
    <!--
     Whether the gantry is arranging a position, and not making a move.
     -->
    <property name="SettingUp" type="b" access="read"/>
    <!--
     The settings that can be changed by voice, by their keys in game.toml.
     -->
    <property name="Settings" type="a{ss}" access="read"/>
    <!--
     Whether the board's voice is sounding. Poll it.
     -->
    <property name="Speaking" type="b" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     "playing", "reviewing", "asleep", "over", "halted" or "no-board".
     -->
    <property name="State" type="s" access="read"/>
    <!--
     Where games and puzzles are kept. It is empty if nothing is stored.
     -->
    <property name="StateFolder" type="s" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     The clock's rules, as for SetClock.
     -->
    <property name="TimeControl" type="s" access="read"/>
    <!--
     The pieces that a hand is asked to bring, by their cells, while Question is "put" or "fetch".
     -->
    <property name="Wanted" type="a{ss}" access="read"/>
    <!--
     Whether the game goes on without the gantry, so that Pieces no longer follows Fen.
     -->
    <property name="WithoutGantry" type="b" access="read"/>
  </interface>
</node>
