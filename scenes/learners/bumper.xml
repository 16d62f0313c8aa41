<?xml version="1.0" encoding="utf-8"?>
<!-- A robot with two limit switches learns to get off a wall. The events and actions are those of Bill Schreiber's
     article, with shorter actions that are judged by what follows them. The format is in docs/learner.md. -->
<EventManagers>
  <EventManager Id="robot" Name="Bumper robot">
    <!-- Scheme="Random" shows how the robot does without learning. -->
    <Learning Scheme="Pursuit" Rate="0.9" />

    <Events EventDepth="1">
      <!-- The robot sends 1 and 2. The triggers below raise 3 and 4. -->
      <Event Id="1" Name="Left switch" IsMotivator="false" IsFrameBoundary="true" DoesSystemRespond="true" />
      <Event Id="2" Name="Right switch" IsMotivator="false" IsFrameBoundary="true" DoesSystemRespond="true" />

      <!-- A penalty: another bump during the action, or within Length ms of its end. Keep both Lengths equal. -->
      <Event Id="3" Name="Bumped again" IsMotivator="true" Motivator="false" IsFrameBoundary="true" DoesSystemRespond="false">
        <TriggerEvents>
          <TriggerEvent Id="1" Logic="Or" />
          <TriggerEvent Id="2" Logic="Or" />
        </TriggerEvents>
        <TriggerEvents Action="ReplaceEvent">
          <Time Length="5000" Logic="While" Start="ActionEnd">
            <TriggerEvent Id="1" Logic="Or" />
            <TriggerEvent Id="2" Logic="Or" />
          </Time>
        </TriggerEvents>
      </Event>

      <!-- A reward: no bump in that time. -->
      <Event Id="4" Name="Got clear" IsMotivator="true" Motivator="true" IsFrameBoundary="true" DoesSystemRespond="false">
        <TriggerEvents>
          <TriggerEvent Id="1" Logic="Or" />
          <TriggerEvent Id="2" Logic="Or" />
        </TriggerEvents>
        <TriggerEvents Action="AddToQueue">
          <Time Length="5000" Logic="After" Start="ActionEnd" />
        </TriggerEvents>
      </Event>
    </Events>

    <!-- ClassName says what the wheels do, and Param1 for how many ms. Composed="30" would add thirty sequences of up
         to ActionDepth primitives, with times from their ranges. 900 ms is a quarter turn. -->
    <Actions ActionDepth="3" Composed="0">
      <Action Id="1" Name="Back up, turn right" ClassName="ARBackupTurnRightAction" Primitive="false">
        <Param1Default Value="900" />
      </Action>
      <Action Id="2" Name="Forward, turn left" ClassName="ARForwardTurnLeftAction" Primitive="false">
        <Param1Default Value="900" />
      </Action>
      <Action Id="3" Name="Forward, turn right" ClassName="ARForwardTurnRightAction" Primitive="false">
        <Param1Default Value="900" />
      </Action>
      <Action Id="4" Name="Go backward" ClassName="ARGoBackwardAction" Primitive="true">
        <Param1Default Value="900" Param1Offset="500" Param1Minimum="500" Param1Maximum="1500" />
      </Action>
      <Action Id="5" Name="Go forward" ClassName="ARGoForwardAction" Primitive="true">
        <Param1Default Value="900" Param1Offset="500" Param1Minimum="500" Param1Maximum="1500" />
      </Action>
      <Action Id="6" Name="Stop" ClassName="ARStopAction" Primitive="true">
        <Param1Default Value="900" Param1Offset="500" Param1Minimum="500" Param1Maximum="1500" />
      </Action>
      <Action Id="7" Name="Turn left" ClassName="ARTurnLeftAction" Primitive="true">
        <Param1Default Value="900" Param1Offset="500" Param1Minimum="500" Param1Maximum="1500" />
      </Action>
      <Action Id="8" Name="Turn right" ClassName="ARTurnRightAction" Primitive="true">
        <Param1Default Value="900" Param1Offset="500" Param1Minimum="500" Param1Maximum="1500" />
      </Action>
      <Action Id="9" Name="Back up, turn left" ClassName="ARBackupTurnLeftAction" Primitive="false">
        <Param1Default Value="900" />
      </Action>
    </Actions>
  </EventManager>
</EventManagers>
