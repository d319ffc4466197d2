<node>
  <interface name="org.cyberchess.Sim1">
    <!--
     A hand lifts the piece on a cell.
     -->
    <method name="Lift">
      <arg name="cell" type="s" direction="in"/>
    </method>
    <!--
     The hand puts down the piece that it lifted last and still holds.
     -->
    <method name="Place">
      <arg name="cell" type="s" direction="in"/>
    </method>
    <!--
     That piece leaves the table.
     -->
    <method name="PutOff">
    </method>
    <!--
     The hand takes up a piece that had left the table.
     -->
    <method name="PickUp">
      <arg name="piece" type="s" direction="in"/>
    </method>
    <!--
     Replaces all pieces at once, from a map of cell to piece.
     -->
    <method name="Arrange">
      <arg name="pieces" type="a{ss}" direction="in"/>
    </method>
    <!--
     Holds the "white" or "black" glove with its right edge and its fingers so many degrees below the level.
     -->
    <method name="Tilt">
      <arg name="glove" type="s" direction="in"/>
      <arg name="right" type="d" direction="in"/>
      <arg name="forward" type="d" direction="in"/>
    </method>
    <!--
     Brings a glove's finger and thumb together, or parts them.
     -->
    <method name="Pinch">
      <arg name="glove" type="s" direction="in"/>
      <arg name="closed" type="b" direction="in"/>
    </method>
    <!--
     Holds the button down, or lets go of it.
     -->
    <method name="Press">
      <arg name="closed" type="b" direction="in"/>
    </method>
    <!--
     The magnet will lose its piece after this much more dragging.
     -->
    <method name="DropPiece">
      <arg name="after_mm" type="d" direction="in"/>
    </method>
    <!--
     Motor 0 or 1 will miss some steps after this much more dragging.
     -->
    <method name="LoseSteps">
      <arg name="motor" type="u" direction="in"/>
      <arg name="steps" type="u" direction="in"/>
      <arg name="after_mm" type="d" direction="in"/>
    </method>
    <!--
     Makes a reed "closed" or "open" for good, or "working" again.
     -->
    <method name="StickReed">
      <arg name="cell" type="s" direction="in"/>
      <arg name="state" type="s" direction="in"/>
    </method>
    <!--
     Makes the motor drivers raise nFAULT and stop, or recover.
     -->
    <method name="SetDriverFault">
      <arg name="raised" type="b" direction="in"/>
    </method>
    <!--
     Makes the Trinamic driver of motor 0 or 1 "warm", "overheated", "shorted", "open-coil" or "well".
     -->
    <method name="SetDriverHealth">
      <arg name="motor" type="u" direction="in"/>
      <arg name="health" type="s" direction="in"/>
    </method>
    <!--
     Cuts the chips' supply, or restores it.
     -->
    <method name="SetPower">
      <arg name="on" type="b" direction="in"/>
    </method>
    <!--
     Makes the computer's writes to the "motors", "magnet", "reeds", "leds" or "i2c" fail, or work again.
     -->
    <method name="SetBusError">
      <arg name="link" type="s" direction="in"/>
      <arg name="failing" type="b" direction="in"/>
    </method>
    <!--
     One of the sensors' port expanders, counted from 0, forgets its registers.
     -->
    <method name="ResetExpander">
      <arg name="chip" type="y" direction="in"/>
    </method>
    <!--
     The computer is held up for so long before its next step pulse.
     -->
    <method name="DelayPulse">
      <arg name="milliseconds" type="q" direction="in"/>
    </method>
    <!--
     Pulls the controller's cable out, or puts it back.
     -->
    <method name="SetCable">
      <arg name="plugged" type="b" direction="in"/>
    </method>
    <!--
     The controller starts afresh.
     -->
    <method name="ResetController">
    </method>
    <!--
     Its firmware shuts down, as if it were overloaded.
     -->
    <method name="ShutDownController">
    </method>
    <!--
     Starts recording the carriage. The ply is a number, or "reset".
     -->
    <method name="BeginTrace">
      <arg name="game" type="u" direction="in"/>
      <arg name="ply" type="s" direction="in"/>
    </method>
    <!--
     Returns a CSV row for every 10 ms since BeginTrace, up to the first tick at or after now.
     -->
    <method name="EndTrace">
      <arg name="rows" type="s" direction="out"/>
    </method>
    <!--
     In real time, runs the gantry's work as fast as it can be computed, until it has had none for half a second.
     -->
    <method name="Hurry">
    </method>
    <!--
     In virtual time, lets up to a day pass, but stops at any signal of Board1. Returns the time in microseconds.
     -->
    <method name="Advance">
      <arg name="seconds" type="d" direction="in"/>
      <arg name="time" type="t" direction="out"/>
    </method>
    <!--
     Where the carriage really is, in millimetres, and the magnet from 0 (released) to 1 (holding).
     -->
    <property name="Carriage" type="(ddd)" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     What White's clock and Black's show.
     -->
    <property name="Clocks" type="(ss)" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     The steps so far at which a dragged piece pushed another, or the carriage hit the frame.
     -->
    <property name="Collisions" type="u" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     Each Trinamic driver's microsteps, its current in amperes, and whether it is in quiet mode.
     -->
    <property name="Drivers" type="a(udb)" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     The pieces that the hand holds, the one lifted last at the end.
     -->
    <property name="InHand" type="s" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     When a motor last got a pulse, in microseconds.
     -->
    <property name="LastStep" type="t" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     The red, green and blue that each LED has latched, in the order of the chain.
     -->
    <property name="Leds" type="a(qqq)" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     Whether a motor's coils carry current.
     -->
    <property name="MotorsOn" type="b" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     Each piece on the table: its letter, the cell that it stands in, and its centre in millimetres.
     -->
    <property name="Pieces" type="a(ssdd)" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     The first line of a trace file.
     -->
    <property name="TraceHeader" type="s" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
  </interface>
</node>
