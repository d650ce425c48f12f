// Expand the claim that the URL fragment targets, and all of its <details> ancestors.
function openClaim() {
  const claim = document.getElementById(location.hash.slice(1));
  if (!claim?.matches("details.claim")) return;
  for (let details = claim; details; details = details.parentElement.closest("details"))
    details.open = true;
  claim.scrollIntoView({ behavior: "instant" });
}
addEventListener("load", openClaim);
addEventListener("hashchange", openClaim);
