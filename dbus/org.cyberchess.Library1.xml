<node>
  <interface name="org.cyberchess.Library1">
    <!--
     Finds the games that fit all the terms. "player" and "opponent" are each a name, "guest" or "engine". "side"
     (white or black) and "result" (won, lost, drawn or unfinished) are the player's. "since" and "until" are days,
     as in 2026-12-31, and "number" is a game's.

     The score is how many of them the player has won, lost, drawn and not finished, or White if no player, opponent
     or side is named. Up to `most` games follow, at most 100,000, the one played last first. Each has its number,
     White, Black, date, result and plies, as in PGN. What is not known is empty. Game1's ArchivedGame gives its PGN.
     -->
    <method name="Search">
      <arg name="terms" type="a{ss}" direction="in"/>
      <arg name="most" type="u" direction="in"/>
      <arg name="score" type="(uuuu)" direction="out"/>
      <arg name="games" type="a(ussssu)" direction="out"/>
    </method>
    <!--
     Each slot with its saved line, which is described like a game of Search. The number is 0 if it has no move.
     -->
    <method name="Slots">
      <arg name="slots" type="a(u(ussssu))" direction="out"/>
    </method>
    <!--
     The number of the game on the board, or 0 until it has a move or a result.
     -->
    <method name="OnTheBoard">
      <arg name="number" type="u" direction="out"/>
    </method>
    <!--
     Adds the games in up to 8 MB of PGN. Send a larger collection in parts, each of whole games. It returns how many
     are new, how many had been imported before, and for each bad game its place in the text, from 1, and its flaw.
     -->
    <method name="Import">
      <arg name="pgn" type="s" direction="in"/>
      <arg name="added" type="u" direction="out"/>
      <arg name="known" type="u" direction="out"/>
      <arg name="refused" type="a(us)" direction="out"/>
    </method>
    <!--
     Deletes a game for good, with all its lines and saves, and asks nobody. The game on the board gives NotNow.
     -->
    <method name="DeleteGame">
      <arg name="number" type="u" direction="in"/>
    </method>
    <!--
     Empties a slot, and asks nobody. Its game stays.
     -->
    <method name="DeleteSlot">
      <arg name="slot" type="u" direction="in"/>
    </method>
  </interface>
</node>
