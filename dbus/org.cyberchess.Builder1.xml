<node>
  <interface name="org.cyberchess.Builder1">
    <!--
     Takes the board from all other clients, until Release or until the caller leaves the bus. They can still Stop.
     -->
    <method name="Claim">
    </method>
    <!--
     Gives the board back, and stops the caller's jobs.
     -->
    <method name="Release">
    </method>
    <!--
     Moves the empty carriage by millimetres. Homed, it stops short of the table's rim. Unhomed, it goes slowly and
     at most 50 mm in all.
     -->
    <method name="Jog">
      <arg name="x" type="d" direction="in"/>
      <arg name="y" type="d" direction="in"/>
      <arg name="job" type="u" direction="out"/>
    </method>
    <!--
     Raises the magnet for up to five seconds.
     -->
    <method name="Flex">
      <arg name="seconds" type="d" direction="in"/>
      <arg name="job" type="u" direction="out"/>
    </method>
    <!--
     Drags whatever is at one point straight to another, in millimetres and seconds, and mends nothing.
     -->
    <method name="Push">
      <arg name="from" type="(dd)" direction="in"/>
      <arg name="to" type="(dd)" direction="in"/>
      <arg name="speed" type="d" direction="in"/>
      <arg name="acceleration" type="d" direction="in"/>
      <arg name="job" type="u" direction="out"/>
    </method>
    <!--
     Reads the end stops and the drivers' nFAULT. It gives Busy during a job, and may wait for parking to end.
     -->
    <method name="ReadSwitches">
      <arg name="x_pressed" type="b" direction="out"/>
      <arg name="y_pressed" type="b" direction="out"/>
      <arg name="faulted" type="b" direction="out"/>
    </method>
    <!--
     The sensors' inputs that were low in the last scan, counted from 0 as in the setting reeds.order. An
     analogue one counts as low while it shows a piece.
     -->
    <method name="ReadSensors">
      <arg name="inputs" type="au" direction="out"/>
    </method>
    <!--
     The level of each of the sensors' inputs in the last scan, from 0 to 1023. A switch gives one of those two.
     -->
    <method name="ReadLevels">
      <arg name="levels" type="ad" direction="out"/>
    </method>
    <!--
     Records that the motors have passed their test. From then on the board homes by itself.
     -->
    <method name="Commission">
    </method>
    <!--
     Starts the counts of Mishaps afresh, as after a calibration.
     -->
    <method name="ForgetMishaps">
    </method>
    <!--
     Times the step loop and a plain sleeping loop for up to 20 seconds, with no pin touched. Each result is the
     median, the 99th percentile and the worst lateness in microseconds.
     -->
    <method name="BenchSteps">
      <arg name="seconds" type="d" direction="in"/>
      <arg name="step_loop" type="(ddd)" direction="out"/>
      <arg name="plain_loop" type="(ddd)" direction="out"/>
      <arg name="real_time_priority" type="b" direction="out"/>
    </method>
    <!--
     The setting reeds.analog.
     -->
    <property name="Analog" type="b" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     The setting gantry.backlash_mm.
     -->
    <property name="Backlash" type="(dd)" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     Whether the motors have passed their test.
     -->
    <property name="Commissioned" type="b" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     Whether the motors drive x + y and x - y, not x and y.
     -->
    <property name="CoreXy" type="b" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     How many millimetres the carriage was off when it last touched the end stops, or 0 if it had not known its place.
     -->
    <property name="Drift" type="d" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     Whether the end stop of x is on White's right, and whether that of y is at Black's end.
     -->
    <property name="HomesFar" type="(bb)" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     The cells that have an LED, in the order of the chain.
     -->
    <property name="LedChain" type="as" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     The number of recent carries, 500 at most, and how many of them lost steps and how many dropped their piece.
     -->
    <property name="Mishaps" type="(uuu)" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     The setting gantry.origin_mm.
     -->
    <property name="Origin" type="(dd)" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     How far the carriage goes on the table for a millimetre of steps along x, and along y: the settings gantry.scale,
     skew_degrees and turn_degrees together.
     -->
    <property name="Rails" type="a(dd)" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     How many seconds the last scan of all the sensors took.
     -->
    <property name="ScanTime" type="d" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>
    </property>
    <!--
     Each cell that has a sensor, with the wires or chips that it shares with others.
     -->
    <property name="SensorWires" type="a(sas)" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
    <!--
     The highest speed that step pulses can keep up with, in mm/s.
     -->
    <property name="TopSpeed" type="d" access="read">
      <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="const"/>
    </property>
  </interface>
</node>
