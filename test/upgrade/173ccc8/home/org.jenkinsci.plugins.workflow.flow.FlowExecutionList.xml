<?xml version='1.1' encoding='UTF-8'?>
<list>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>holding-agent</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>holding-block</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>holding-cell</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>queued</job>
    <id>1</id>
  </flow-owner>
  <flow-owner plugin="workflow-job@1559.va_a_533730b_ea_d">
    <job>waiting</job>
    <id>1</id>
  </flow-owner>
</list>