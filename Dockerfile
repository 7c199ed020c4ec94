FROM python:3.13-slim

ENV PORT=5006 WORKERS=1 PREFIX=/ PYTHONUNBUFFERED=1

WORKDIR /source
COPY . .
RUN pip install --no-cache-dir --constraint requirements-dev.txt ".[broker]"

WORKDIR /
USER 10001:10001
EXPOSE 5006
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s \
  CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); c.request('GET', '/health'); assert c.getresponse().status == 200"]
ENTRYPOINT ["sh", "-c", "exec kmeans-lab serve --no-browser --address 0.0.0.0 --port \"$PORT\" --workers \"$WORKERS\" --prefix \"$PREFIX\" \"$@\"", "kmeans-lab"]
