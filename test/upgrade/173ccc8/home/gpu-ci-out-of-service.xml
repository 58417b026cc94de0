<?xml version='1.1' encoding='UTF-8'?>
<io.jenkins.plugins.gpuci.plugin.fleet.OutOfService plugin="gpu-ci@1.1.0">
  <reasonsByCard>
    <entry>
      <string>GPU-5a7ed000-0000-0000-0000-000000000002</string>
      <string>Taken out of service by anonymous: noisy fan</string>
    </entry>
  </reasonsByCard>
</io.jenkins.plugins.gpuci.plugin.fleet.OutOfService>