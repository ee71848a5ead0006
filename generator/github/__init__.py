"""Everything that knows of git or GitHub."""
