package io.jenkins.plugins.gpuci.engine.cell.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.toolchain.model.Login;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemoteStorageTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            textBlock =
                    """
            redis://cache.example.org/2       ; u  ; redis://u:p%40%20%7C@cache.example.org/2
            ' redis://cache.example.org:7 '   ; '' ; redis://p%40%20%7C@cache.example.org:7
            http://cache-*.example.org shards=a,b @layout=flat ; u ; http://u:p%40%20%7C@cache-*.example.org shards=a,b @layout=flat
            redis+unix:/run/redis.sock        ; u  ; redis+unix://u:p%40%20%7C@localhost/run/redis.sock
            file:/shared/ccache|umask=002     ; u  ; file:/shared/ccache|umask=002
            """)
    void aLoginGoesIntoTheAddressAndIsNeverShown(String typed, String user, String expected) throws Exception {
        RemoteStorage storage = RemoteStorage.parse(typed).withLogin(new Login(user, "p@ |"));
        assertThat(storage.text()).isEqualTo(expected);
        assertThat(storage.toString()).doesNotContain("p%40");
    }

    @ParameterizedTest
    @CsvSource({
        "cache.example.org, not one of ccache's",
        "cache.example.org:6379, not one of ccache's",
        "/shared/ccache, not one of ccache's",
        "redis://, not one of ccache's",
        "redis://cache:six, not a number",
        "http://cache @header=Authorization=secret, holds a login",
        "redis://a redis://b, more than one",
        "redis://u:secret@cache, holds a login",
        "redis://u:se/cret@cache, holds a login",
        "http://cache @bearer-token=secret, holds a login"
    })
    void refusesWhatIsNoStorageOrHoldsALogin(String typed, String reason) {
        assertThatThrownBy(() -> RemoteStorage.parse(typed))
                .hasMessageContaining(reason)
                .hasMessageNotContaining("cret");
    }
}
