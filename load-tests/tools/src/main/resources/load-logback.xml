<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%level %logger{20}: %.-300msg%n</pattern>
    </encoder>
  </appender>
  <!-- It would log the failure that GatlingMain reports, with a stack trace. -->
  <logger name="io.gatling.app.Gatling$" level="OFF"/>
  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
