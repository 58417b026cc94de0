<?xml version="1.0" encoding="UTF-8"?>
<ruleset xmlns="http://codenarc.org/ruleset/1.0">
  <ruleset-ref path="rulesets/basic.xml" />
  <ruleset-ref path="rulesets/braces.xml" />
  <ruleset-ref path="rulesets/exceptions.xml">
    <!-- Null is how the steps say "unknown". -->
    <exclude name="ReturnNullFromCatchBlock" />
  </ruleset-ref>
  <ruleset-ref path="rulesets/imports.xml" />
  <ruleset-ref path="rulesets/unused.xml">
    <!-- The underscore that @Library annotates. -->
    <rule-config name="UnusedVariable">
      <property name="ignoreVariableNames" value="_" />
    </rule-config>
  </ruleset-ref>
  <rule class="org.codenarc.rule.convention.MethodParameterTypeRequired" />
  <rule class="org.codenarc.rule.convention.MethodReturnTypeRequiredRule" />
  <rule class="org.codenarc.rule.convention.NoTabCharacterRule" />
  <rule class="org.codenarc.rule.convention.VariableTypeRequiredRule">
    <property name="ignoreVariableNames" value="_" />
  </rule>
  <rule class="org.codenarc.rule.formatting.FileEndsWithoutNewlineRule" />
  <rule class="org.codenarc.rule.formatting.LineLengthRule">
    <property name="length" value="140" />
  </rule>
  <rule class="org.codenarc.rule.formatting.TrailingWhitespaceRule" />
  <rule class="org.codenarc.rule.size.MethodSizeRule">
    <property name="maxLines" value="40" />
    <property name="ignoreMethodNames" value="run" />
  </rule>
  <rule class="org.codenarc.rule.unnecessary.UnnecessaryGStringRule" />
  <rule class="org.codenarc.rule.unnecessary.UnnecessarySemicolonRule" />
  <rule class="org.codenarc.rule.generic.IllegalRegexRule">
    <property name="name" value="NoJenkinsClasses" />
    <property name="regex" value="(?m)^import (?!gpuci\.)|\bnew (hudson|jenkins|org\.jenkinsci)\." />
    <property name="violationMessage" value="The library must run in the sandbox and under gpu-ci run, so it imports only its own scripts." />
  </rule>
</ruleset>
