<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.jenkins-ci.plugins</groupId>
    <artifactId>plugin</artifactId>
    <version>5.26</version>
    <relativePath />
  </parent>

  <groupId>io.jenkins.plugins</groupId>
  <artifactId>gpu-ci</artifactId>
  <version>${revision}</version>
  <packaging>hpi</packaging>
  <name>GPU CI</name>

  <licenses>
    <license>
      <name>MIT License</name>
      <url>https://opensource.org/license/mit/</url>
    </license>
  </licenses>

  <properties>
    <jenkins.baseline>2.528</jenkins.baseline>
    <jenkins.version>${jenkins.baseline}.3</jenkins.version>
    <ban-junit4-imports.skip>false</ban-junit4-imports.skip>
    <!-- For the mark by which retry knows a lost agent. -->
    <useBeta>true</useBeta>
    <hpi.bundledArtifacts>gpu-ci-engine</hpi.bundledArtifacts>
    <hpi.strictBundledArtifacts>true</hpi.strictBundledArtifacts>
    <spotbugs.effort>Max</spotbugs.effort>
    <spotbugs.excludeFilterFile>${project.basedir}/../../config/spotbugs-excludes.xml</spotbugs.excludeFilterFile>
    <!-- JUnit tags, chosen by the same profiles as in the root pom. -->
    <tests.included />
    <tests.excluded>toolchains | benchmark | clusters | windows</tests.excluded>
    <!-- Two test JVMs, since a test spends much of its time waiting for Jenkins to poll. -->
    <forkCount>2</forkCount>
    <!-- Loading Jenkins's classes takes longer than starting it, so each JVM serves many test classes. -->
    <tests.reuseForks>true</tests.reuseForks>
    <!-- The parent's, with room for that many controllers and their compiled code. -->
    <argLine>-Xms768M -Xmx1536M -XX:+UseSerialGC -XX:MetaspaceSize=512M -XX:+HeapDumpOnOutOfMemoryError -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240M @{jenkins.addOpens} @{jenkins.insaneHook} @{jenkins.javaAgent}</argLine>
    <!-- An agent lives for seconds, so the optimising compiler never pays for itself. -->
    <tests.agentOptions>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</tests.agentOptions>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.jenkins.tools.bom</groupId>
        <artifactId>bom-${jenkins.baseline}.x</artifactId>
        <version>5750.vec44cb_c78352</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>io.jenkins.plugins.gpuci</groupId>
      <artifactId>gpu-ci-engine</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <!-- Jenkins's API plugins supply these. -->
        <exclusion>
          <groupId>com.fasterxml.jackson.core</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.github.luben</groupId>
          <artifactId>zstd-jni</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.apache.commons</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.tukaani</groupId>
          <artifactId>xz</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.jenkins.plugins</groupId>
      <artifactId>checks-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.jenkins.plugins</groupId>
      <artifactId>commons-compress-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.jenkins.plugins</groupId>
      <artifactId>echarts-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.jenkins.plugins</groupId>
      <artifactId>ionicons-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.jenkins.plugins</groupId>
      <artifactId>pipeline-groovy-lib</artifactId>
    </dependency>
    <dependency>
      <groupId>org.csanchez.jenkins.plugins</groupId>
      <artifactId>kubernetes</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.jenkins-ci.plugins</groupId>
      <artifactId>credentials</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jenkins-ci.plugins</groupId>
      <artifactId>credentials-binding</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jenkins-ci.plugins</groupId>
      <artifactId>jackson2-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jenkins-ci.plugins</groupId>
      <artifactId>metrics</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.jenkins-ci.plugins</groupId>
      <artifactId>variant</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jenkins-ci.plugins.workflow</groupId>
      <artifactId>workflow-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jenkins-ci.plugins.workflow</groupId>
      <artifactId>workflow-basic-steps</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jenkins-ci.plugins.workflow</groupId>
      <artifactId>workflow-durable-task-step</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jenkins-ci.plugins.workflow</groupId>
      <artifactId>workflow-step-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jenkinsci.plugins</groupId>
      <artifactId>pipeline-model-definition</artifactId>
    </dependency>
    <!-- The library calls their steps, and Declarative brings the rest of Pipeline. Jenkins installs what an uploaded plugin requires. -->
    <dependency>
      <groupId>org.jenkins-ci.plugins</groupId>
      <artifactId>git</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jenkins-ci.plugins</groupId>
      <artifactId>junit</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jenkins-ci.plugins</groupId>
      <artifactId>pipeline-milestone-step</artifactId>
    </dependency>
    <!-- Without it, javac warns of the annotations on Jenkins's own classes. -->
    <dependency>
      <groupId>com.google.code.findbugs</groupId>
      <artifactId>jsr305</artifactId>
      <version>3.0.2</version>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.4.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.jenkins.plugins.gpuci</groupId>
      <artifactId>gpu-ci-fixtures</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.jenkins.plugins</groupId>
      <artifactId>github-checks</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.jenkins</groupId>
      <artifactId>configuration-as-code</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.6wind.jenkins</groupId>
      <artifactId>lockable-resources</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jenkins-ci.plugins</groupId>
      <artifactId>docker-workflow</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jenkins-ci.plugins</groupId>
      <artifactId>scm-api</artifactId>
      <classifier>tests</classifier>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jenkins-ci.plugins.workflow</groupId>
      <artifactId>workflow-cps</artifactId>
      <classifier>tests</classifier>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jenkins-ci.plugins.workflow</groupId>
      <artifactId>workflow-step-api</artifactId>
      <classifier>tests</classifier>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jenkins-ci.plugins.workflow</groupId>
      <artifactId>workflow-support</artifactId>
      <classifier>tests</classifier>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <repositories>
    <repository>
      <id>repo.jenkins-ci.org</id>
      <url>https://repo.jenkins-ci.org/public/</url>
    </repository>
  </repositories>
  <pluginRepositories>
    <pluginRepository>
      <id>repo.jenkins-ci.org</id>
      <url>https://repo.jenkins-ci.org/public/</url>
    </pluginRepository>
  </pluginRepositories>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <configuration>
            <groups>${tests.included}</groups>
            <excludedGroups>${tests.excluded}</excludedGroups>
            <!-- Keeps every controller under test on loopback. -->
            <systemPropertyVariables>
              <jenkins.model.Jenkins.slaveAgentPort>-1</jenkins.model.Jenkins.slaveAgentPort>
              <jenkins.model.Jenkins.slaveAgentPortEnforce>true</jenkins.model.Jenkins.slaveAgentPortEnforce>
              <hudson.model.UpdateCenter.updateCenterUrl>${project.baseUri}target/no-update-site/</hudson.model.UpdateCenter.updateCenterUrl>
              <hudson.model.UpdateCenter.never>true</hudson.model.UpdateCenter.never>
              <hudson.model.DownloadService.never>true</hudson.model.DownloadService.never>
              <hudson.model.UsageStatistics.disabled>true</hudson.model.UsageStatistics.disabled>
              <gpuci.agentsOwnCcache>true</gpuci.agentsOwnCcache>
              <!-- The tests' repositories are folders. -->
              <hudson.plugins.git.GitSCM.ALLOW_LOCAL_CHECKOUT>true</hudson.plugins.git.GitSCM.ALLOW_LOCAL_CHECKOUT>
              <!-- A busy machine needs more than ten seconds to suspend 200 branches. -->
              <org.jenkinsci.plugins.workflow.cps.CpsFlowExecution.suspendTimeout>120</org.jenkinsci.plugins.workflow.cps.CpsFlowExecution.suspendTimeout>
            </systemPropertyVariables>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- Appended to the parent's, which has some of its own on JDK 21 and newer. -->
          <compilerArgs combine.children="append">
            <!-- Jenkins's jars carry annotations and class paths that are not there at compile time, and ACL.as2 is a resource that is never read. -->
            <arg>-Xlint:all,-processing,-classfile,-path,-try</arg>
            <arg>-Werror</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <executions>
          <execution>
            <id>check-junit-imports</id>
            <configuration>
              <rules>
                <RestrictImports>
                  <allowedImports combine.children="append">
                    <!-- JenkinsRule needs one to start. -->
                    <allowedImport>org.junit.runner.Description</allowedImport>
                  </allowedImports>
                </RestrictImports>
              </rules>
            </configuration>
          </execution>
          <!-- This parent has no ban-commons-lang-2 or ban-deprecated-stapler switch. -->
          <execution>
            <id>check-retired-imports</id>
            <goals>
              <goal>enforce</goal>
            </goals>
            <phase>process-sources</phase>
            <configuration>
              <rules>
                <RestrictImports>
                  <reason>Jenkins is retiring these: use Commons Lang 3, StaplerRequest2, Jakarta Servlet and Spring Security</reason>
                  <bannedImports>
                    <bannedImport>org.apache.commons.lang.**</bannedImport>
                    <bannedImport>org.kohsuke.stapler.StaplerRequest</bannedImport>
                    <bannedImport>org.kohsuke.stapler.StaplerResponse</bannedImport>
                    <bannedImport>javax.servlet.**</bannedImport>
                    <bannedImport>org.acegisecurity.**</bannedImport>
                  </bannedImports>
                </RestrictImports>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The shared library. As an archive it stays off the class path, where Pipeline would run it outside the sandbox. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>bundle-library</id>
            <goals>
              <goal>run</goal>
            </goals>
            <phase>process-resources</phase>
            <configuration>
              <target>
                <property name="bundled" location="${project.build.outputDirectory}/io/jenkins/plugins/gpuci/plugin/bundled" />
                <!-- Ant would not notice a file that has been removed. -->
                <delete file="${bundled}/library.zip" />
                <zip destfile="${bundled}/library.zip" basedir="${project.basedir}/../.." includes="vars/**, resources/**, src/gpuci/**" />
                <copy file="${project.basedir}/../../resources/io/jenkins/plugins/gpuci/interface.txt" todir="${bundled}" overwrite="true" />
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The *IT tests install the packaged .hpi in a Jenkins of their own, which they start from this copy. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>jenkins-war</id>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <phase>package</phase>
            <configuration>
              <includeArtifactIds>jenkins-war</includeArtifactIds>
              <stripVersion>true</stripVersion>
              <outputDirectory>${project.build.directory}</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Not in pluginManagement, where the parent's own setting would win. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <reuseForks>${tests.reuseForks}</reuseForks>
          <systemPropertyVariables>
            <tests.agentOptions>${tests.agentOptions}</tests.agentOptions>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- Each starts whole Jenkinses, which keep both cores busy. -->
          <forkCount>1</forkCount>
          <groups>${tests.included}</groups>
          <excludedGroups>${tests.excluded}</excludedGroups>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>toolchains</id>
      <properties>
        <tests.excluded>benchmark | clusters | windows</tests.excluded>
      </properties>
    </profile>
    <!-- Only the tests that need real Slurm and a real kubelet, which last as long as their JVM. -->
    <profile>
      <id>clusters</id>
      <properties>
        <tests.included>clusters</tests.included>
        <tests.excluded>benchmark</tests.excluded>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <jvm>${project.basedir}/../../test/clusters/bin/java</jvm>
              <reuseForks>false</reuseForks>
              <environmentVariables>
                <!-- Failsafe would set it to the lab, which would then start itself. -->
                <JAVA_HOME>${java.home}</JAVA_HOME>
              </environmentVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Only the tests with a Windows agent. -->
    <profile>
      <id>windows</id>
      <properties>
        <tests.included>windows</tests.included>
        <tests.excluded />
        <tests.jvm>${project.basedir}/../../test/windows/bin/java</tests.jvm>
        <forkCount>1</forkCount>
        <spotbugs.skip>true</spotbugs.skip>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <jvm>${tests.jvm}</jvm>
              <environmentVariables>
                <JAVA_HOME>${java.home}</JAVA_HOME>
              </environmentVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>benchmarks</id>
      <properties>
        <tests.included>benchmark</tests.included>
        <tests.excluded />
        <!-- A benchmark has the machine and a JVM to itself, and agents as users run them. -->
        <forkCount>1</forkCount>
        <tests.reuseForks>false</tests.reuseForks>
        <tests.agentOptions />
      </properties>
    </profile>
  </profiles>
</project>
