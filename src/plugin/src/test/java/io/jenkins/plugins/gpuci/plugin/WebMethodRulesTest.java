package io.jenkins.plugins.gpuci.plugin;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.conditions.ArchConditions.be;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static io.jenkins.plugins.gpuci.plugin.PluginArchitectureTest.PLUGIN;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.JavaModifier;
import hudson.security.AccessControlled;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.kohsuke.stapler.StaplerProxy;
import org.kohsuke.stapler.WebMethod;
import org.kohsuke.stapler.verb.GET;
import org.kohsuke.stapler.verb.POST;

class WebMethodRulesTest {
    private static final DescribedPredicate<JavaMethod> WEB_METHODS = describe(
            "Stapler routes to",
            method -> method.getModifiers().contains(JavaModifier.PUBLIC)
                    && (method.getName().matches("do[A-Z].*") || method.isAnnotatedWith(WebMethod.class)));

    /** Any other is taken to change something, or to serve a form. */
    private static final Set<String> READ_ONLY = Set.of("UsagePage.doCsv", "CellPage.doLog", "CellPage.doExcerpt");

    @Test
    void webMethodsNeedPostUnlessTheyOnlyRead() {
        methods()
                .that(WEB_METHODS)
                .should(be(
                        describe("POST", method -> method.isAnnotatedWith(onlyReads(method) ? GET.class : POST.class))))
                .check(PLUGIN);
    }

    @Test
    void webMethodsCheckAPermission() {
        methods()
                .that(WEB_METHODS)
                .should(be(describe("guarded by a permission", WebMethodRulesTest::isGuarded)))
                .check(PLUGIN);
    }

    @Test
    void pagesWithARemoteApiCheckAPermission() {
        classes()
                .that(describe(
                        "have a remote API",
                        (JavaClass type) -> !type.isInterface()
                                && type.getAllMethods().stream()
                                        .anyMatch(method -> method.getName().equals("getApi"))))
                .should(be(describe("guarded by a permission in getTarget", WebMethodRulesTest::isGuardedPage)))
                .check(PLUGIN);
    }

    private static boolean onlyReads(JavaMethod method) {
        return READ_ONLY.contains(method.getOwner().getSimpleName() + "." + method.getName());
    }

    /** A list of choices may come back short where another method must refuse. */
    private static boolean isGuarded(JavaMethod method) {
        String check = method.getName().startsWith("doFill") ? "(check|has)Permission" : "checkPermission";
        return calls(method, check, new HashSet<>()) || onlyReads(method) && isGuardedPage(method.getOwner());
    }

    private static boolean isGuardedPage(JavaClass page) {
        return page.isAssignableTo(StaplerProxy.class)
                && page.tryGetMethod("getTarget")
                        .filter(target -> calls(target, "checkPermission", new HashSet<>()))
                        .isPresent();
    }

    /** Follows calls within the method's own class, since a check that is further off is there for another reason. */
    private static boolean calls(JavaMethod method, String check, Set<JavaMethod> seen) {
        return seen.add(method)
                && method.getMethodCallsFromSelf().stream()
                        .anyMatch(call -> call.getName().matches(check)
                                        && call.getTargetOwner().isAssignableTo(AccessControlled.class)
                                || call.getTarget()
                                        .resolveMember()
                                        .filter(next -> next.getOwner().equals(method.getOwner()))
                                        .filter(next -> calls(next, check, seen))
                                        .isPresent());
    }
}
