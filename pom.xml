<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.jenkins.plugins.gpuci</groupId>
  <artifactId>gpu-ci-parent</artifactId>
  <version>${revision}</version>
  <packaging>pom</packaging>
  <name>gpu-ci parent</name>

  <licenses>
    <license>
      <name>MIT License</name>
      <url>https://opensource.org/license/mit/</url>
    </license>
  </licenses>

  <modules>
    <module>test/fixtures</module>
    <module>src/engine</module>
    <module>src/cli</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- JUnit tags. The profiles below choose among them. -->
    <tests.included />
    <tests.excluded>toolchains | benchmark | clusters | windows</tests.excluded>
    <tests.jvm />
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.13.4</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <!-- No newer than Jenkins's jackson2-api plugin, which supplies it to the engine on a controller. -->
      <dependency>
        <groupId>com.fasterxml.jackson.core</groupId>
        <artifactId>jackson-databind</artifactId>
        <version>2.20.1</version>
      </dependency>
      <dependency>
        <groupId>org.assertj</groupId>
        <artifactId>assertj-core</artifactId>
        <version>3.27.7</version>
      </dependency>
      <dependency>
        <groupId>net.jqwik</groupId>
        <artifactId>jqwik</artifactId>
        <version>1.9.3</version>
      </dependency>
      <dependency>
        <groupId>com.tngtech.archunit</groupId>
        <artifactId>archunit</artifactId>
        <version>1.4.1</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>com.github.spotbugs</groupId>
      <artifactId>spotbugs-annotations</artifactId>
      <version>4.9.8</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
          <configuration>
            <compilerArgs>
              <arg>-Xlint:all</arg>
              <arg>-Werror</arg>
              <arg>-proc:none</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <groups>${tests.included}</groups>
            <excludedGroups>${tests.excluded}</excludedGroups>
            <!-- Test JVMs are short-lived, so the optimising compiler never pays for itself. -->
            <argLine>-XX:TieredStopAtLevel=1</argLine>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <groupId>com.github.spotbugs</groupId>
        <artifactId>spotbugs-maven-plugin</artifactId>
        <version>4.9.8.1</version>
        <configuration>
          <effort>Max</effort>
          <jvmArgs>-XX:TieredStopAtLevel=1</jvmArgs>
          <excludeFilterFile>${maven.multiModuleProjectDirectory}/config/spotbugs-excludes.xml</excludeFilterFile>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <!-- The linters run once, from here, so that they reach the plugin's sources even when it is not built. -->
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.0.0</version>
        <inherited>false</inherited>
        <configuration>
          <java>
            <includes>
              <include>src/*/src/**/*.java</include>
              <include>test/*/src/**/*.java</include>
            </includes>
            <!-- Unless told, Spotless picks a version by the JDK, and the versions format differently. -->
            <palantirJavaFormat>
              <version>2.71.0</version>
            </palantirJavaFormat>
          </java>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>xml-maven-plugin</artifactId>
        <version>1.2.2</version>
        <inherited>false</inherited>
        <configuration>
          <validationSets>
            <validationSet>
              <dir>${project.basedir}</dir>
              <includes>
                <include>**/*.xml</include>
                <include>**/*.jelly</include>
              </includes>
              <excludes>
                <exclude>**/target/**</exclude>
                <exclude>**/work/**</exclude>
                <exclude>test/upgrade/**</exclude>
              </excludes>
            </validationSet>
          </validationSets>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>validate</goal>
            </goals>
            <phase>verify</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <inherited>false</inherited>
        <dependencies>
          <dependency>
            <groupId>org.codenarc</groupId>
            <artifactId>CodeNarc</artifactId>
            <version>3.5.0</version>
          </dependency>
        </dependencies>
        <executions>
          <execution>
            <id>codenarc</id>
            <goals>
              <goal>run</goal>
            </goals>
            <phase>verify</phase>
            <configuration>
              <target>
                <taskdef name="codenarc" classname="org.codenarc.ant.CodeNarcTask" classpathref="maven.plugin.classpath" />
                <codenarc ruleSetFiles="${project.baseUri}config/codenarc.xml" failOnError="true" maxPriority1Violations="0" maxPriority2Violations="0" maxPriority3Violations="0">
                  <report type="console" />
                  <fileset dir="${project.basedir}" includes="vars/*.groovy, src/gpuci/**/*.groovy, resources/**/*.groovy, **/*Jenkinsfile" excludes="**/target/**, **/work/**, test/upgrade/**" />
                </codenarc>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Jenkins's artifacts are not on Maven Central. -->
    <profile>
      <id>jenkins</id>
      <modules>
        <module>src/plugin</module>
      </modules>
    </profile>
    <profile>
      <id>toolchains</id>
      <properties>
        <tests.excluded>benchmark | clusters | windows</tests.excluded>
      </properties>
    </profile>
    <!-- Leaves out what a plain "mvn verify" has just done. The plugin has another parent, and so is not affected. -->
    <profile>
      <id>after-plain</id>
      <properties>
        <tests.included>toolchains</tests.included>
        <maven.antrun.skip>true</maven.antrun.skip>
        <spotbugs.skip>true</spotbugs.skip>
        <spotless.check.skip>true</spotless.check.skip>
        <xml.skip>true</xml.skip>
      </properties>
    </profile>
    <profile>
      <id>clusters</id>
      <properties>
        <tests.included>clusters</tests.included>
      </properties>
    </profile>
    <profile>
      <id>windows</id>
      <properties>
        <tests.included>windows</tests.included>
        <tests.excluded />
        <!-- On Windows itself, give -Dtests.jvm= instead. -->
        <tests.jvm>${maven.multiModuleProjectDirectory}/test/windows/bin/java</tests.jvm>
        <maven.antrun.skip>true</maven.antrun.skip>
        <spotbugs.skip>true</spotbugs.skip>
        <spotless.check.skip>true</spotless.check.skip>
        <xml.skip>true</xml.skip>
      </properties>
    </profile>
    <profile>
      <id>benchmarks</id>
      <properties>
        <tests.included>benchmark</tests.included>
        <tests.excluded />
      </properties>
    </profile>
  </profiles>
</project>
