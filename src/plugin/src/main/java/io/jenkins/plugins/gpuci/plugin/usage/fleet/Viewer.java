package io.jenkins.plugins.gpuci.plugin.usage.fleet;

import hudson.model.Item;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import jenkins.model.Jenkins;
import org.springframework.security.access.AccessDeniedException;

/** Which names from the history the current user may see. Those of deleted jobs are for administrators only. */
final class Viewer {
    private final boolean administrator = Jenkins.get().hasPermission(Jenkins.ADMINISTER);
    private final Map<String, Optional<Item>> items = new HashMap<>();

    boolean maySee(String fullName) {
        return administrator || readable(fullName).isPresent();
    }

    Optional<Item> readable(String fullName) {
        return items.computeIfAbsent(fullName, name -> {
            try {
                return Optional.ofNullable(Jenkins.get().getItemByFullName(name))
                        .filter(item -> item.hasPermission(Item.READ));
            } catch (AccessDeniedException onlyDiscoverable) {
                return Optional.empty();
            }
        });
    }
}
