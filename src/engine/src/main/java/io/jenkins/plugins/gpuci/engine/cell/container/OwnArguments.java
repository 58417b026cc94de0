package io.jenkins.plugins.gpuci.engine.cell.container;

import java.util.regex.Pattern;

/** A Jenkinsfile's own arguments for {@code docker run}. What they settle is left to them. */
record OwnArguments(String text) {
    boolean chooseTheUser() {
        return give("-u\\w*|--user|--userns|--uidmap|--pod");
    }

    boolean chooseTheSelinuxLabel() {
        return give("--security-opt[\\s=\"']+label");
    }

    /** @param flag a regular expression */
    boolean give(String flag) {
        return Pattern.compile("(^|[\\s\"'])(" + flag + ")[\\s=:\"']")
                .matcher(text + " ")
                .find();
    }
}
