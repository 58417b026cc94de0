<?xml version='1.1' encoding='UTF-8'?>
<io.jenkins.plugins.gpuci.plugin.fleet.DetectionConfiguration plugin="gpu-ci@1.1.0">
  <nodes>!built-in</nodes>
</io.jenkins.plugins.gpuci.plugin.fleet.DetectionConfiguration>