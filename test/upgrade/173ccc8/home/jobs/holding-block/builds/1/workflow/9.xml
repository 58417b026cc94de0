<?xml version='1.1' encoding='UTF-8'?>
<Tag plugin="workflow-support@1010.vb_b_39488a_9841">
  <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
    <parentIds>
      <string>8</string>
    </parentIds>
    <id>9</id>
    <descriptorId>org.jenkinsci.plugins.workflow.support.steps.input.InputStep</descriptorId>
  </node>
  <actions>
    <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
      <arguments>
        <entry>
          <string>message</string>
          <string>holding</string>
        </entry>
        <entry>
          <string>id</string>
          <string>Go</string>
        </entry>
      </arguments>
      <sensitiveVariables/>
      <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
    </cps.a.ArgumentsActionImpl>
    <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
      <startTime>1798722563102</startTime>
    </wf.a.TimingAction>
    <s.a.LogStorageAction/>
    <s.a.PauseAction>
      <cause>Input</cause>
      <startTime>1798722563137</startTime>
      <endTime>0</endTime>
    </s.a.PauseAction>
  </actions>
</Tag>