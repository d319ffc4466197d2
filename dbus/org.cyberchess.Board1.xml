<node>
  <interface name="org.cyberchess.Board1">
    <!--
     Drags the piece on one cell to a free cell, around all other pieces. Any that are too wide to pass are parked on
     free cells and put back, each with its own Carried. They stay parked if the job is cut short.
     Errors: InvalidArgument, NotHomed, Stranded, NoPiece, CellTaken, Busy, Unavailable.
     -->
    <method name="Carry">
      <arg name="from" type="s" direction="in"/>
      <arg name="to" type="s" direction="in"/>
      <arg name="job" type="u" direction="out"/>
    </method>
    <!--
     Carry, told the letter of the piece on each cell, as in FEN. Carry takes every piece to be the widest of Bases.
     -->
    <method name="CarryAmong">
      <arg name="from" type="s" direction="in"/>
      <arg name="to" type="s" direction="in"/>
      <arg name="pieces" type="a{ss}" direction="in"/>
      <arg name="job" type="u" direction="out"/>
    </method>
    <!--
     Releases the magnet and finds the end stops.
     -->
    <method name="Home">
      <arg name="job" type="u" direction="out"/>
    </method>
    <!--
     Homes if need be, and finishes a carry that a stop or a power cut left between two cells.
     -->
    <method name="Recover">
      <arg name="job" type="u" direction="out"/>
    </method>
    <!--
     Names the cell at which the next carry is likely to start. Once the gantry has been idle for half a second, it
     checks its bearings if that is due, and waits there. This is no job: any job, and Stop, call it off.
     -->
    <method name="Park">
      <arg name="cell" type="s" direction="in"/>
    </method>
    <!--
     The route that a carry would take if these cells were occupied, and the seconds that the drag would last. The
     points are the piece's, in millimetres and at most 4 apart. Nothing moves. It gives CellTaken if pieces would have
     to be parked first.
     -->
    <method name="PlanRoute">
      <arg name="from" type="s" direction="in"/>
      <arg name="to" type="s" direction="in"/>
      <arg name="occupied" type="as" direction="in"/>
      <arg name="points" type="a(dd)" direction="out"/>
      <arg name="seconds" type="d" direction="out"/>
    </method>
    <!--
     PlanRoute, told the letter of the piece on each occupied cell.
     -->
    <method name="PlanRouteAmong">
      <arg name="from" type="s" direction="in"/>
      <arg name="to" type="s" direction="in"/>
      <arg name="pieces" type="a{ss}" direction="in"/>
      <arg name="points" type="a(dd)" direction="out"/>
      <arg name="seconds" type="d" direction="out"/>
    </method>
    <!--
     Stops reading the reeds of these cells, and takes it that those of them in "occupied" hold a piece. Carries
     keep that up to date. Each call replaces the last. It is also how to say what stands on cells without a sensor.
     -->
    <method name="Ignore">
      <arg name="cells" type="as" direction="in"/>
      <arg name="occupied" type="as" direction="in"/>
    </method>
    <!--
     Turns the motors off. Home or Recover wakes them.
     -->
    <method name="Sleep">
      <arg name="job" type="u" direction="out"/>
    </method>
    <!--
     Withdraws a job and those behind it. A running job halts as for Stop.
     -->
    <method name="Cancel">
      <arg name="job" type="u" direction="in"/>
    </method>
    <!--
     Halts the motors at once, releases the magnet and ends all jobs. The gantry then stays still, even through a
     restart of the service, until a client calls Park or gives it a job other than Sleep.
     -->
    <method name="Stop">
    </method>
    <!--
     Stop for the game, which keeps its own reasons: it does not set StopPending.
     -->
    <method name="Halt">
    </method>
    <!--
     Clears StopPending, once the game has stored that it is halted. The gantry stays still.
     -->
    <method name="AcknowledgeStop">
    </method>
    <!--
     Shows a scene of (cell, colour, effect). Cells that are left out go dark. A colour is a name or "#rrggbb".
     An effect is "steady", "pulse", "blink", "ripple" or "fade".
     -->
    <method name="SetLights">
      <arg name="lights" type="a(sss)" direction="in"/>
    </method>
    <!--
     Shows up to four digits, dashes or spaces on each clock, with an optional colon: "5:00" or "".
     It gives Unavailable on a build without clocks, and names a chip that is silent.
     -->
    <method name="SetClocks">
      <arg name="white" type="s" direction="in"/>
      <arg name="black" type="s" direction="in"/>
    </method>
    <!--
     State has changed. For "fault", the reason says which part is silent.
     -->
    <signal name="StateChanged">
      <arg name="state" type="s"/>
      <arg name="reason" type="s"/>
      <arg name="time" type="t"/>
    </signal>
    <!--
     Occupied has changed. The cause is "gantry" or "hand".
     -->
    <signal name="OccupancyChanged">
      <arg name="occupied" type="as"/>
      <arg name="cause" type="s"/>
      <arg name="time" type="t"/>
    </signal>
    <!--
     Claimed has changed.
     -->
    <signal name="ClaimChanged">
      <arg name="claimed" type="b"/>
      <arg name="time" type="t"/>
    </signal>
    <!--
     A build's microcontroller has been lost, or is back. Then all is as if the service had just started.
     -->
    <signal name="ControllerChanged">
      <arg name="connected" type="b"/>
      <arg name="reason" type="s"/>
      <arg name="time" type="t"/>
    </signal>
    <!--
     The magnet has let go of a piece. JobEnded follows when the reeds have confirmed it.
     -->
    <signal name="Carried">
      <arg name="job" type="u"/>
      <arg name="from" type="s"/>
      <arg name="to" type="s"/>
      <arg name="time" type="t"/>
    </signal>
    <!--
     The "white" or "black" glove has stepped "left", "right", "forward" or "back", as its wearer sees it, has made
     a "pinch", or has been given a new "rest" position.
     -->
    <signal name="Gestured">
      <arg name="glove" type="s"/>
      <arg name="gesture" type="s"/>
      <arg name="time" type="t"/>
    </signal>
    <!--
     The button has been pressed.
     -->
    <signal name="Pressed">
      <arg name="time" type="t"/>
    </signal>
    <!--
     A job is over. The outcome is "done", "cancelled", "stopped", "interrupted" (by a hand), "piece-lost" or "fault".
     -->
    <signal name="JobEnded">
      <arg name="job" type="u"/>
      <arg name="outcome" type="s"/>
      <arg name="reason" type="s"/>
      <arg name="time" type="t"/>
    </signal>
    <!--
     The width of the base of each kind of piece, in millimetres, by White's letter.
     -->
    <property name="Bases" type="a{sd}" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     x and y in millimetres from the table's corner on White's left, and whether the magnet is raised. Poll it.
     -->
    <property name="Carriage" type="(ddb)" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     Each cell that the table has, with its centre in millimetres.
     -->
    <property name="Cells" type="a(sdd)" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     Whether a builder's tool has the board, so that others' jobs and lights are refused as Busy.
     -->
    <property name="Claimed" type="b" access="read"/>
    <!--
     The most speed and acceleration with a piece on the magnet, in mm/s and mm/s².
     -->
    <property name="DragLimits" type="(dd)" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     The cell that the piece at the carriage came from, or "" if none is being carried. Poll it.
     -->
    <property name="Dragging" type="s" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     Where captured pieces go ("beside", "behind", "rim" or "bin"), the gap between that and the squares in cells,
     and the bin's cell or "". A piece that is carried to the bin leaves the table.
     -->
    <property name="Floor" type="(sds)" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     How far a piece trails the magnet, in millimetres.
     -->
    <property name="Lag" type="d" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     The scene that is showing.
     -->
    <property name="Lights" type="a(sss)" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     The cells that hold a piece. A piece that is being dragged counts for the cell that it left.
     -->
    <property name="Occupied" type="as" access="read"/>
    <!--
     Why the controller cannot be used, as ControllerChanged tells it. It is empty if it can, or if the build has none.
     -->
    <property name="Outage" type="s" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     The side of a cell, in millimetres.
     -->
    <property name="Pitch" type="d" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     The cells that have a sensor. Of the others the board knows only what Ignore and its own carries tell it.
     -->
    <property name="Sensors" type="as" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     Whether this is the simulator, in which case org.cyberchess.Sim1 is served here too.
     -->
    <property name="Simulated" type="b" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     "unhomed", "homing", "idle", "moving", "mending" or "fault".
     -->
    <property name="State" type="s" access="read"/>
    <!--
     Whether Stop has been called, with no motion asked for and no AcknowledgeStop since. It lasts through a restart,
     so that a game that starts later waits for "continue".
     -->
    <property name="StopPending" type="b" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     The time that the magnet takes to take hold of a piece, or to let go of it.
     -->
    <property name="SwingSeconds" type="d" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     The most speed and acceleration of the empty carriage, in mm/s and mm/s².
     -->
    <property name="TravelLimits" type="(dd)" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     A sentence on each part that is fitted and does not work.
     -->
    <property name="Troubles" type="as" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
  </interface>
</node>
