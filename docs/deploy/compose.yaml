# Two replicas behind nginx, at http://localhost:8080/kmeans/
#   docker compose -f docs/deploy/compose.yaml up --build
name: kmeans-lab

x-lab: &lab
  build: ../..
  environment:
    PREFIX: /kmeans
  command: [--broker, "redis://broker"]
  depends_on: [broker]
  restart: unless-stopped

services:
  lab1: *lab
  lab2: *lab
  broker: # carries a class between the replicas; it stores nothing, and has no port on the host
    image: redis:7-alpine
    command: [redis-server, --save, ""]
    restart: unless-stopped
  nginx:
    image: nginx:stable-alpine
    ports:
      - "8080:8080"
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
    depends_on:
      lab1: {condition: service_healthy, restart: true}
      lab2: {condition: service_healthy, restart: true}
    restart: unless-stopped
