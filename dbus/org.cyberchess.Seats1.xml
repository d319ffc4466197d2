<node>
  <interface name="org.cyberchess.Seats1">
    <!--
     Has the client hold "white" or "black", or with "" neither. The side stays the client's through a lost
     connection and a restart, and follows it through a swap. After five minutes away, another may take it.
     -->
    <method name="TakeSide">
      <arg name="client" type="s" direction="in"/>
      <arg name="side" type="s" direction="in"/>
    </method>
    <!--
     Tells which of the caller's clients are connected, up to 256, until its next call or until it leaves the bus.
     -->
    <method name="Attend">
      <arg name="clients" type="as" direction="in"/>
    </method>
    <!--
     Game1's SayAt.
     -->
    <method name="Say">
      <arg name="client" type="s" direction="in"/>
      <arg name="fen" type="s" direction="in"/>
      <arg name="side" type="s" direction="in"/>
      <arg name="words" type="s" direction="in"/>
    </method>
    <!--
     Takes the code of a command.
     -->
    <method name="Command">
      <arg name="client" type="s" direction="in"/>
      <arg name="fen" type="s" direction="in"/>
      <arg name="side" type="s" direction="in"/>
      <arg name="code" type="s" direction="in"/>
    </method>
    <!--
     Starts a game, unless another player would have to agree.
     -->
    <method name="StartGame">
      <arg name="client" type="s" direction="in"/>
      <arg name="terms" type="a{ss}" direction="in"/>
    </method>
    <!--
     Challenges a user of Lichess, unless another player would have to agree.
     -->
    <method name="Challenge">
      <arg name="client" type="s" direction="in"/>
      <arg name="user" type="s" direction="in"/>
    </method>
    <!--
     Shows a recorded game, unless another player would have to agree.
     -->
    <method name="ReviewPgn">
      <arg name="client" type="s" direction="in"/>
      <arg name="text" type="s" direction="in"/>
      <arg name="number" type="u" direction="in"/>
    </method>
    <!--
     Takes sound from the client's microphone, which is its headset while it holds a side.
     -->
    <method name="Listen">
      <arg name="client" type="s" direction="in"/>
      <arg name="over" type="s" direction="in"/>
      <arg name="rate" type="u" direction="in"/>
      <arg name="samples" type="an" direction="in"/>
    </method>
    <!--
     Call it before each use of Sim1's hand: what that does next counts as the client's. With "" it is a hand at the
     table, which cannot play for a side that a client or a program holds.
     -->
    <method name="ReachIn">
      <arg name="client" type="s" direction="in"/>
    </method>
  </interface>
</node>
