<EventManagers>
  <!-- A choice for one of four lights, then a verdict on it. -->
  <EventManager Id="doors">
    <Learning Scheme="RewardPenalty" Reward="0.2" Penalty="0.02" />
    <Events>
      <Event Id="1" Name="Light" IsFrameBoundary="true" DoesSystemRespond="true">
        <Value Name="colour" Minimum="0" Maximum="4" Bins="4" />
      </Event>
      <Event Id="2" Name="Food" IsMotivator="true" Motivator="true" />
      <Event Id="3" Name="No food" IsMotivator="true" Motivator="false" />
    </Events>
    <Actions>
      <Action Id="10" Name="North" />
      <Action Id="11" Name="East" />
      <Action Id="12" Name="South" />
      <Action Id="13" Name="West" />
    </Actions>
  </EventManager>

  <!-- Silence is rewarded: 300 ms of it after event 1, or 3 s after event 2. The second also gets a response. -->
  <EventManager Id="timed">
    <Events>
      <Event Id="1" DoesSystemRespond="true" />
      <Event Id="2" DoesSystemRespond="true" />
      <Event Id="3" Name="Anything for me?" />
      <Event Id="8" IsMotivator="true" Motivator="true">
        <TriggerEvents><TriggerEvent Id="1" /></TriggerEvents>
        <TriggerEvents><Time Length="300" Logic="After" /></TriggerEvents>
      </Event>
      <Event Id="9" IsMotivator="true" Motivator="true" DoesSystemRespond="true">
        <TriggerEvents><TriggerEvent Id="2" /></TriggerEvents>
        <TriggerEvents><Time Length="3000" Logic="After" /></TriggerEvents>
      </Event>
    </Events>
    <Actions><Action Id="1" /><Action Id="2" /></Actions>
  </EventManager>

  <!-- Many patterns, and composed strategies. -->
  <EventManager Id="wide">
    <Events MaxPatterns="3000">
      <Event Id="1" DoesSystemRespond="true">
        <Value Name="x" Minimum="0" Maximum="100" Bins="100" />
        <Value Name="y" Minimum="0" Maximum="100" Bins="100" />
      </Event>
      <Event Id="2" IsMotivator="true" Motivator="true" />
    </Events>
    <Actions ActionDepth="3" Composed="12">
      <Action Id="1" Name="Go" Primitive="true">
        <Param1Default Value="20" Param1Offset="10" Param1Minimum="10" Param1Maximum="30" />
      </Action>
    </Actions>
  </EventManager>

  <EventManager Id="wide" Session="small">
    <Events MaxPatterns="2">
      <Event Id="1" DoesSystemRespond="true"><Value Name="x" Minimum="0" Maximum="9" Bins="9" /></Event>
      <Event Id="2" IsMotivator="true" Motivator="true" />
    </Events>
    <Actions>
      <Action Id="1" Name="Go"><Param1Default Value="20" /></Action>
      <Action Id="2" Name="Stay" />
    </Actions>
  </EventManager>
</EventManagers>
