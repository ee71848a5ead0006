<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>urn:uuid:{{ id }}</id>
  <title>{{ site.name }}: turns</title>
  <updated>{{ updated }}</updated>
  <author><name>{{ site.name }}</name></author>
  <link rel="self" href="{{ site.address or '' }}feed.xml"/>
  <link rel="alternate" type="text/html" href="{{ site.address or '' }}index.html"/>
  {% for id, updated, item in entries %}
  <entry>
    <id>urn:uuid:{{ id }}</id>
    <title>{{ item.title }}</title>
    <updated>{{ updated }}</updated>
    <link rel="alternate" type="text/html" href="{{ site.address or '' }}{{ item.page }}"/>
    <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><ul>{% for line in item.lines %}<li>{{ line }}</li>{% endfor %}</ul></div></content>
  </entry>
  {% endfor %}
</feed>
